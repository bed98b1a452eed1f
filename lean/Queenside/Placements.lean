import Queenside.Board.Lines

/-!
A refutation by placements: however the smaller army stands, too few squares are safe from it.

The search counts the safe squares on each line. That tells, to within a few squares, how many a
further queen would attack, so most queens are ruled out by four look-ups.
-/

namespace Queenside.Placements

/-- The number of lines that two cells share. -/
@[inline] def shared (p q : Cell) : Nat :=
  (if p.row = q.row then 1 else 0) + (if p.column = q.column then 1 else 0) +
    (if p.diagonal = q.diagonal then 1 else 0) + (if p.antidiagonal = q.antidiagonal then 1 else 0)

/-- How often a walk along the queen's four lines meets a cell that it has met before. -/
def repeats (queen : @& Cell) (cells : @& List Cell) : Nat :=
  cells.foldl (fun total cell => total + (shared cell queen - 1)) 0

private theorem repeats_cons (queen cell : Cell) (cells : List Cell) :
    repeats queen (cell :: cells) = (shared cell queen - 1) + repeats queen cells := by
  have eq (cells) : repeats queen cells = (cells.map (shared · queen - 1)).foldl (· + ·) 0 :=
    List.foldl_map.symm
  rw [eq, eq, List.map_cons, List.foldl_cons, Nat.add_comm 0]
  exact List.foldl_assoc

private theorem repeats_le {queen : Cell} {part cells : List Cell} (h : part.Sublist cells) :
    repeats queen part ≤ repeats queen cells := by
  induction h <;> (try simp only [repeats_cons]) <;> omega

/-- Inclusion and exclusion for the cells on a queen's four lines. -/
private theorem count_safe (queen : Cell) (cells : List Cell) :
    cells.countP (shared · queen = 0) + cells.countP (·.row = queen.row) +
      cells.countP (·.column = queen.column) + cells.countP (·.diagonal = queen.diagonal) +
      cells.countP (·.antidiagonal = queen.antidiagonal) = cells.length + repeats queen cells := by
  induction cells with
  | nil => rfl
  | cons cell cells ih =>
    have total := shared.eq_1 cell queen
    have safe : (if shared cell queen = 0 then 1 else 0) + shared cell queen =
        1 + (shared cell queen - 1) := by split <;> omega
    simp only [List.countP_cons, List.length_cons, repeats_cons, decide_eq_true_eq]
    generalize (if cell.row = queen.row then 1 else 0) = a at *
    generalize (if cell.column = queen.column then 1 else 0) = b at *
    generalize (if cell.diagonal = queen.diagonal then 1 else 0) = c at *
    generalize (if cell.antidiagonal = queen.antidiagonal then 1 else 0) = d at *
    omega

/-- The number of cells on each line of one family. -/
@[specialize] def tally (line : Cell → Nat) (lineCount : Nat) (cells : @& Array Cell) : Array Nat :=
  cells.foldl (fun counts cell => counts.setIfInBounds (line cell) (counts.getD (line cell) 0 + 1))
    (.replicate lineCount 0)

private theorem tally_le (line : Cell → Nat) (lineCount : Nat) (cells : Array Cell) (queen : Cell) :
    (tally line lineCount cells).getD (line queen) 0 ≤
      cells.toList.countP (line · = line queen) := by
  rw [tally, ← Array.foldl_toList, List.foldl_eq_foldr_reverse, ← List.countP_reverse]
  induction cells.toList.reverse with
  | nil => simp [Array.getElem?_replicate]; split <;> rfl
  | cons cell cells ih =>
    rw [List.foldr_cons, List.countP_cons]
    generalize List.foldr _ _ cells = counts at ih ⊢
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds, decide_eq_true_eq] at *
    grind

/-- A place for a queen on the board with these cells. -/
structure Place (cells : List Cell) where
  cell : Cell
  overlap : Nat
  overlap_eq : overlap = repeats cell cells

variable {cells : List Cell}

/-- Drops some of the places where one more queen would leave fewer than `needed` cells safe. -/
def viable (lineCount needed : Nat) (safe : @& Array Cell) (places : List (Place cells)) :
    List (Place cells) :=
  let rows := tally (·.row) lineCount safe
  let columns := tally (·.column) lineCount safe
  let diagonals := tally (·.diagonal) lineCount safe
  let antidiagonals := tally (·.antidiagonal) lineCount safe
  places.filter fun place =>
    needed + rows.getD place.cell.row 0 + columns.getD place.cell.column 0 +
      diagonals.getD place.cell.diagonal 0 + antidiagonals.getD place.cell.antidiagonal 0 ≤
      safe.size + place.overlap

/-- How many of the cells are safe from all these queens. -/
def countSafe (safe : List Cell) (queens : List (Place cells)) : Nat :=
  safe.countP fun cell => queens.all (shared cell ·.cell = 0)

private theorem sublist_viable {lineCount needed : Nat} {safe : Array Cell}
    {queens places : List (Place cells)} (part : safe.toList.Sublist cells)
    (chosen : queens.Sublist places) (enough : needed ≤ countSafe safe.toList queens) :
    queens.Sublist (viable lineCount needed safe places) := by
  refine List.Sublist.trans ?_ (chosen.filter _)
  rw [List.filter_eq_self.2 fun queen member => decide_eq_true ?_]
  · exact .refl _
  have alone : countSafe safe.toList queens ≤ safe.toList.countP (shared · queen.cell = 0) :=
    List.countP_mono_left fun _ _ all => List.all_eq_true.1 all queen member
  have := count_safe queen.cell safe.toList
  have := queen.overlap_eq ▸ repeats_le (queen := queen.cell) part
  have := tally_le (·.row) lineCount safe queen.cell
  have := tally_le (·.column) lineCount safe queen.cell
  have := tally_le (·.diagonal) lineCount safe queen.cell
  have := tally_le (·.antidiagonal) lineCount safe queen.cell
  have := safe.length_toList
  omega

/-- The test holds for some element and the elements after it. -/
@[specialize] private def anySplit {α : Type} (test : α → List α → Bool) : List α → Bool
  | [] => false
  | first :: rest => test first rest || anySplit test rest

private theorem anySplit_of_sublist {α : Type} {test : α → List α → Bool} {first : α}
    {rest list : List α} (h : (first :: rest).Sublist list)
    (passes : ∀ later, rest.Sublist later → test first later) : anySplit test list := by
  induction list with
  | nil => cases h
  | cons head list ih =>
    cases h with
    | cons _ h => simp [anySplit, ih h]
    | cons_cons _ h => simp [anySplit, passes _ h]

/-- Can `count` more queens on these places leave `needed` cells safe? -/
def search (lineCount needed : Nat) (safe : Array Cell) (places : List (Place cells)) :
    (count : Nat) → Bool
  | 0 => needed ≤ safe.size
  | count + 1 => needed ≤ safe.size &&
    anySplit (fun queen later => count ≤ later.length &&
      search lineCount needed (safe.filter (shared · queen.cell = 0)) later count)
      (viable lineCount needed safe places)

theorem search_complete {lineCount needed : Nat} {safe : Array Cell}
    {queens places : List (Place cells)} (part : safe.toList.Sublist cells)
    (chosen : queens.Sublist places) (enough : needed ≤ countSafe safe.toList queens) :
    search lineCount needed safe places queens.length := by
  induction queens generalizing safe places with
  | nil => exact decide_eq_true (Nat.le_trans enough List.countP_le_length)
  | cons queen queens ih =>
    refine Bool.and_eq_true_iff.2 ⟨decide_eq_true (Nat.le_trans enough List.countP_le_length),
      anySplit_of_sublist (sublist_viable part chosen enough) fun later chosen =>
        Bool.and_eq_true_iff.2 ⟨decide_eq_true chosen.length_le, ih ?_ chosen ?_⟩⟩
    · rw [Array.toList_filter]
      exact List.filter_sublist.trans part
    · simpa only [countSafe, Array.toList_filter, List.countP_filter, List.all_cons, Bool.and_comm]
        using enough

/-- Can `count` queens leave `needed` of the board's squares safe? -/
def leavesRoom (board : Board) (count needed : Nat) : Bool :=
  let cells := board.listSquares.map board.shape.cell
  search board.shape.lineCount needed cells.toArray
    (cells.map fun cell => (⟨cell, _, rfl⟩ : Place cells)) count

private theorem shared_eq_zero {board : Board} {p q : Square} (hp : p ∈ board.squares)
    (hq : q ∈ board.squares) (peace : ¬ board.shape.attacks p q) :
    shared (board.shape.cell q) (board.shape.cell p) = 0 := by
  rw [Shape.attacks_iff (Board.mem_squares.1 hp).1 (Board.mem_squares.1 hq).1] at peace
  generalize board.shape.cell p = p, board.shape.cell q = q at peace
  simp [Cell.lines] at peace
  simp [shared, peace, eq_comm]

theorem leavesRoom_of_armies {board : Board} {count needed : Nat} {given given' few many}
    (isFew : board.IsArmy given few) (isMany : board.IsArmy given' many)
    (fewSize : count ≤ few.length) (manySize : needed ≤ many.length)
    (peace : ∀ p ∈ few, ∀ q ∈ many, ¬ board.shape.attacks p q) : leavesRoom board count needed := by
  let cells := board.listSquares.map board.shape.cell
  let place (cell : Cell) : Place cells := ⟨cell, _, rfl⟩
  let chosen := (board.squares.filter (· ∈ few)).take count
  have size : ((chosen.map board.shape.cell).map place).length = count := by
    have := isFew.1.length_le_of_subset (l₂ := board.squares.filter (· ∈ few)) fun p hp =>
      List.mem_filter.2 ⟨isFew.2.1 hp, decide_eq_true hp⟩
    simp only [chosen, List.length_map, List.length_take]
    omega
  rw [← size]
  refine search_complete (.refl _) (.map _ (.map _ ?_)) (Nat.le_trans manySize ?_)
  · exact board.listSquares_eq ▸ (List.take_sublist ..).trans List.filter_sublist
  rw [countSafe, List.countP_map, List.countP_eq_length_filter]
  refine isMany.1.length_le_of_subset fun q hq =>
    List.mem_filter.2 ⟨board.listSquares_eq ▸ isMany.2.1 hq, ?_⟩
  simp only [Function.comp, List.all_eq_true, List.forall_mem_map, decide_eq_true_eq]
  intro p member
  have hp : p ∈ few := of_decide_eq_true (List.mem_filter.1 (List.mem_of_mem_take member)).2
  exact shared_eq_zero (isFew.2.1 hp) (isMany.2.1 hq) (peace p hp q hq)

theorem leavesRoom_of_fits {board : Board} {w b : Nat} (fits : Fits board w b) :
    leavesRoom board (min w b) (max w b) := by
  obtain ⟨white, black, isWhite, isBlack, whites, blacks, peace⟩ := fits
  rcases Nat.le_total w b with order | order
  · exact leavesRoom_of_armies isWhite isBlack (by omega) (by omega) peace
  · exact leavesRoom_of_armies isBlack isWhite (by omega) (by omega) fun q hq p hp =>
      board.shape.attacks_comm ▸ peace p hp q hq

/-- Checks what follows `refute N WHITE BLACK by placements`. -/
def refute (board : Board) (w b : Nat) : Program (PLift (¬ Fits board w b)) := do
  let count := min w b
  let _ ← require (board.shape.rows ≤ 64 ∧ board.shape.columns ≤ 64 ∧ 1 ≤ count ∧ count ≤ 8)
    "placements need sides of at most 64, and a smaller army of 1 to 8 queens"
  let _ ← require (board.listSquares.length ^ count ≤ 2 ^ 40) "there are too many placements to try"
  let words ← Program.words
  let _ ← require (words = ["done"]) "a refutation by placements holds a record"
  let ⟨cramped⟩ ← require (¬ leavesRoom board count (max w b))
    s!"an army of {count} can leave {max w b} squares safe"
  return ⟨mt leavesRoom_of_fits cramped⟩

end Queenside.Placements
