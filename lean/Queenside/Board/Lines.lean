import Queenside.Board.Position
import Queenside.Tree.Steps

/-! The lines of a board. Armies fit exactly when some labelling of the lines holds them. -/

namespace Queenside

def Shape.lineCount : Shape → Nat
  | rectangle rows columns => 3 * (rows + columns) - 2
  | torus n => 4 * n

def Shape.cell : Shape → Square → Cell
  | rectangle rows columns, (r, c) =>
    ⟨r, rows + c, rows + columns + (rows - 1 - r) + c, 2 * (rows + columns) - 1 + r + c⟩
  | torus n, (r, c) => ⟨r, n + c, 2 * n + (n - r + c) % n, 3 * n + (r + c) % n⟩

def Board.cells (board : Board) : Array Cell := (board.squares.map board.shape.cell).toArray

variable {shape : Shape} {board : Board} {p q : Square} {w b : Nat} {z : Labelling}

private theorem same_diagonal {n r c r' c' : Nat} (h : r < n) (h' : r' < n) :
    (r + c') % n = (r' + c) % n ↔ (n - r + c) % n = (n - r' + c') % n := by
  constructor <;> intro same
  · have := Nat.add_mod_eq_add_mod_right (n - r + (n - r')) same
    rwa [show r + c' + (n - r + (n - r')) = n - r' + c' + n by omega, eq_comm,
      show r' + c + (n - r + (n - r')) = n - r + c + n by omega, Nat.add_mod_right,
      Nat.add_mod_right] at this
  · have := Nat.add_mod_eq_add_mod_right (r + r') same
    rwa [show n - r + c + (r + r') = r' + c + n by omega, eq_comm,
      show n - r' + c' + (r + r') = r + c' + n by omega, Nat.add_mod_right,
      Nat.add_mod_right] at this

/-- Lines of different families have different numbers. -/
private theorem Shape.shares_iff (hp : shape.Contains p) (hq : shape.Contains q) :
    (∃ line ∈ (shape.cell p).lines, line ∈ (shape.cell q).lines) ↔
      (shape.cell p).row = (shape.cell q).row ∨ (shape.cell p).column = (shape.cell q).column ∨
      (shape.cell p).diagonal = (shape.cell q).diagonal ∨
      (shape.cell p).antidiagonal = (shape.cell q).antidiagonal := by
  obtain ⟨first, second, third, ordered⟩ : ∃ first second third, ∀ p, shape.Contains p →
      let cell := shape.cell p
      cell.row < first ∧ first ≤ cell.column ∧ cell.column < second ∧ second ≤ cell.diagonal ∧
        cell.diagonal < third ∧ third ≤ cell.antidiagonal := by
    cases shape with
    | rectangle rows columns =>
      refine ⟨rows, rows + columns, 2 * (rows + columns) - 1, fun p h => ?_⟩
      simp only [Contains, cell, Shape.rows, Shape.columns] at h ⊢
      omega
    | torus n =>
      refine ⟨n, 2 * n, 3 * n, fun p h => ?_⟩
      simp only [Contains, cell, Shape.rows, Shape.columns] at h ⊢
      have := Nat.mod_lt (n - p.1 + p.2) (show 0 < n by omega)
      omega
  have hp := ordered p hp
  have hq := ordered q hq
  simp only [Cell.lines, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp,
    exists_eq_left]
    at hp hq ⊢
  constructor <;> intro h
  · rcases h with (h | h | h | h) | (h | h | h | h) | (h | h | h | h) | (h | h | h | h) <;>
      first | exact False.elim (by omega) | simp only [h, true_or, or_true]
  · rcases h with h | h | h | h <;> simp [h]

theorem Shape.attacks_iff (hp : shape.Contains p) (hq : shape.Contains q) :
    shape.attacks p q ↔ ∃ line ∈ (shape.cell p).lines, line ∈ (shape.cell q).lines := by
  rw [shares_iff hp hq]
  obtain ⟨r, c⟩ := p
  obtain ⟨r', c'⟩ := q
  cases shape with
  | rectangle =>
    simp only [Contains, attacks, cell, Shape.rows, Shape.columns, decide_eq_true_eq] at *
    exact or_congr .rfl (or_congr (by omega) (or_congr (by omega) (by omega)))
  | torus n =>
    simp only [Contains, attacks, cell, Shape.rows, Shape.columns, decide_eq_true_eq] at *
    simp only [Nat.add_right_inj, same_diagonal hp.1 hq.1]

/-- Gives the lines of these queens their colour. -/
def Labels.place (labels : Labels) (shape : Shape) (queens : List Square) (colour : Colour) :
    Labels :=
  queens.foldl (init := labels) fun labels queen =>
    (shape.cell queen).lines.foldl (·.setIfInBounds · (some colour)) labels

def Shape.labels (shape : Shape) (white black : List Square) : Labels :=
  (Labels.place (.replicate shape.lineCount none) shape white .white).place shape black .black

def Board.givenLabels (board : Board) : Labels := board.shape.labels board.white board.black

private theorem Agrees.place {labels : Labels} {queens colour} (agrees : Agrees z labels)
    (h : ∀ p ∈ queens, ∀ line ∈ (shape.cell p).lines, z line = colour) :
    Agrees z (labels.place shape queens colour) :=
  List.foldlRecOn (motive := Agrees z) _ _ agrees fun _ ih p hp =>
    List.foldlRecOn (motive := Agrees z) _ _ ih fun _ ih line member => ih.set (h p hp line member)

private theorem Board.IsArmy.le_army {given queens colour} (isArmy : board.IsArmy given queens)
    (h : ∀ p ∈ queens, ∀ line ∈ (board.shape.cell p).lines, z line = colour) :
    queens.length ≤ army board.cells z colour := by
  rw [army, cells, List.countP_map, List.countP_eq_length_filter]
  exact isArmy.1.length_le_of_subset fun p hp =>
    List.mem_filter.2 ⟨isArmy.2.1 hp, by simpa [Cell.all_iff] using h p hp⟩

/-- The lines of the white queens are white, and all others are black. -/
theorem Fits.labelling (h : Fits board w b) :
    ∃ z, Agrees z board.givenLabels ∧ w ≤ army board.cells z .white ∧
      b ≤ army board.cells z .black := by
  obtain ⟨white, black, isWhite, isBlack, whites, blacks, peace⟩ := h
  let z : Labelling := fun line =>
    if ∃ p ∈ white, line ∈ (board.shape.cell p).lines then .white else .black
  have onWhite : ∀ p ∈ white, ∀ line ∈ (board.shape.cell p).lines, z line = .white :=
    fun p hp line member => if_pos ⟨p, hp, member⟩
  have onBlack : ∀ q ∈ black, ∀ line ∈ (board.shape.cell q).lines, z line = .black :=
    fun q hq line member => if_neg fun ⟨p, hp, shared⟩ => peace p hp q hq <|
      (Shape.attacks_iff (Board.mem_squares.1 (isWhite.2.1 hp)).1
        (Board.mem_squares.1 (isBlack.2.1 hq)).1).2 ⟨line, shared, member⟩
  exact ⟨z, (agrees_replicate.place fun p hp => onWhite p (isWhite.2.2 hp)).place
    fun q hq => onBlack q (isBlack.2.2 hq), Nat.le_trans whites (isWhite.le_army onWhite),
    Nat.le_trans blacks (isBlack.le_army onBlack)⟩

/-- Two armies that are known to fit. -/
abbrev Fitting (board : Board) := { sizes : Nat × Nat // Fits board sizes.1 sizes.2 }

/-- Checks the position that has these queens on the board's squares. -/
def Board.checkPosition (board : Board) (queenAt : Square → Option Colour) :
    Except Fault (Fitting board) := do
  let squares := board.listSquares
  let holes := Std.HashSet.ofList board.holes
  let queens (colour : Colour) := squares.filter (queenAt · = some colour)
  let present (colour : Colour) (p : Square) : Bool := p.1 < board.shape.rows ∧
    p.2 < board.shape.columns ∧ !holes.contains p ∧ queenAt p = some colour
  let white := queens .white
  let black := queens .black
  let labels := board.shape.labels white black
  let ⟨given⟩ ← require (board.white.all (present .white) ∧ board.black.all (present .black))
    "a board lacks a given queen"
  let ⟨apart⟩ ← require ((∀ p ∈ white, (board.shape.cell p).all (labels.has · .white)) ∧
    ∀ q ∈ black, (board.shape.cell q).all (labels.has · .black)) "a white queen attacks a black one"
  return ⟨(white.length, black.length), by
    have isArmy (colour) (list : List Square) (h : list.all (present colour)) :
        board.IsArmy list (queens colour) := by
      simp only [queens, squares, listSquares_eq]
      refine ⟨board.nodup_squares.filter _, List.filter_sublist.subset, fun p hp => ?_⟩
      simpa [present, holes, mem_squares, Shape.Contains, and_assoc] using List.all_eq_true.1 h p hp
    have isWhite := isArmy _ _ given.1
    have isBlack := isArmy _ _ given.2
    refine ⟨_, _, isWhite, isBlack, Nat.le_refl _, Nat.le_refl _, fun p hp q hq attacks => ?_⟩
    obtain ⟨line, onWhite, onBlack⟩ := (Shape.attacks_iff (mem_squares.1 (isWhite.2.1 hp)).1
      (mem_squares.1 (isBlack.2.1 hq)).1).1 attacks
    have one := Labels.has_iff.1 (Cell.all_iff.1 (apart.1 p hp) line onWhite)
    have other := Labels.has_iff.1 (Cell.all_iff.1 (apart.2 q hq) line onBlack)
    simp [one] at other⟩

end Queenside
