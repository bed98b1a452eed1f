import Queenside.Statement
import Std.Data.HashSet

/-! What follows from the definition of `Fits` alone. -/

namespace Queenside

variable {board : Board} {w b w' b' : Nat} {p q : Square}

def Shape.Contains (shape : Shape) (p : Square) : Prop := p.1 < shape.rows ∧ p.2 < shape.columns

def Shape.squares (shape : Shape) : List Square :=
  (List.range shape.rows).flatMap fun r => (List.range shape.columns).map fun c => (r, c)

theorem Board.mem_squares : p ∈ board.squares ↔ board.shape.Contains p ∧ p ∉ board.holes := by
  obtain ⟨r, c⟩ := p
  simp [squares, Shape.Contains]

theorem Board.nodup_squares : board.squares.Nodup := by
  refine .filter _ (List.pairwise_flatMap.2 ⟨fun r _ => ?_, List.nodup_range.imp fun h => ?_⟩)
  · exact List.pairwise_map.2 (List.nodup_range.imp (by simp))
  · simp only [List.forall_mem_map]
    simp [h]

/-- The squares, in a time that does not grow with the holes. -/
def Board.listSquares (board : Board) : List Square :=
  let holes := Std.HashSet.ofList board.holes
  board.shape.squares.filter (!holes.contains ·)

@[simp] theorem Board.listSquares_eq : board.listSquares = board.squares := by
  simp [listSquares, squares, Shape.squares]

theorem Shape.attacks_comm (shape : Shape) : shape.attacks p q = shape.attacks q p := by
  cases shape <;> simp only [attacks, decide_eq_decide] <;> omega

theorem Fits.mono (h : Fits board w b) (hw : w' ≤ w) (hb : b' ≤ b) : Fits board w' b' :=
  let ⟨white, black, isWhite, isBlack, whites, blacks, peace⟩ := h
  ⟨white, black, isWhite, isBlack, Nat.le_trans hw whites, Nat.le_trans hb blacks, peace⟩

theorem Fits.swap (h : Fits board w b) (same : board.white = board.black := by rfl) :
    Fits board b w :=
  let ⟨white, black, isWhite, isBlack, whites, blacks, peace⟩ := h
  ⟨black, white, same ▸ isBlack, same ▸ isWhite, blacks, whites,
    fun p hp q hq => board.shape.attacks_comm ▸ peace q hq p hp⟩

theorem Fits.le_area (h : Fits board w b) : w ≤ board.squares.length ∧ b ≤ board.squares.length :=
  let ⟨_, _, isWhite, isBlack, whites, blacks, _⟩ := h
  ⟨Nat.le_trans whites (isWhite.1.length_le_of_subset isWhite.2.1),
    Nat.le_trans blacks (isBlack.1.length_le_of_subset isBlack.2.1)⟩

/-- With no black queen given, white can take every square. -/
theorem Fits.full (h : Fits board w b) (alone : board.black = []) :
    Fits board board.squares.length 0 :=
  let ⟨_, _, isWhite, _⟩ := h
  ⟨board.squares, [], ⟨board.nodup_squares, .refl _, .trans isWhite.2.2 isWhite.2.1⟩,
    by simp [Board.IsArmy, alone], Nat.le_refl _, Nat.le_refl _, by simp⟩

/-- An army can shrink until only the given queens are left. -/
theorem Board.IsArmy.shrink {given queens : List Square} {k : Nat} (h : board.IsArmy given queens)
    (low : given.length ≤ k) (high : k ≤ queens.length) :
    ∃ fewer, board.IsArmy given fewer ∧ fewer.length = k ∧ fewer ⊆ queens := by
  obtain ⟨spare, size⟩ := Nat.exists_eq_add_of_le high
  induction spare generalizing queens with
  | zero => exact ⟨queens, h, size, .refl _⟩
  | succ spare ih =>
    obtain ⟨p, member, free⟩ : ∃ p ∈ queens, p ∉ given := Classical.byContradiction fun all => by
      have := h.1.length_le_of_subset (l₂ := given) fun p member =>
        Classical.byContradiction fun free => all ⟨p, member, free⟩
      omega
    have shorter := List.length_erase_of_mem member
    obtain ⟨fewer, isArmy, size, part⟩ := ih (queens := queens.erase p)
      ⟨h.1.erase p, .trans List.erase_subset h.2.1, fun q hq =>
        (List.mem_erase_of_ne fun same : q = p => free (same ▸ hq)).2 (h.2.2 hq)⟩
      (by omega) (by omega)
    exact ⟨fewer, isArmy, size, .trans part List.erase_subset⟩

/-- The squares that the queens neither attack nor occupy. -/
private def Board.safe (board : Board) (queens : List Square) : List Square :=
  board.squares.filter fun square => ¬ queens.any fun queen => board.shape.attacks queen square

private theorem Board.attackedBy_add_safe (queens : List Square) :
    board.attackedBy queens + (board.safe queens).length = board.squares.length := by
  rw [safe, ← List.countP_eq_length_filter]
  exact (List.length_eq_countP_add_countP _).symm

/-- Black can stand on every square that white does not attack. -/
theorem Board.IsArmy.fits {queens : List Square} (h : board.IsArmy board.white queens)
    (alone : board.black = []) :
    Fits board queens.length (board.squares.length - board.attackedBy queens) := by
  have := board.attackedBy_add_safe queens
  refine ⟨queens, board.safe queens, h, ⟨board.nodup_squares.filter _, List.filter_sublist.subset,
    by simp [alone]⟩, Nat.le_refl _, by omega, fun p hp q hq attacks => ?_⟩
  exact of_decide_eq_true (List.mem_filter.1 hq).2 (List.any_eq_true.2 ⟨p, hp, attacks⟩)

/-- White does not attack the squares where black stands. -/
theorem Fits.attackedBy_le (h : Fits board w b) (given : board.white.length ≤ w) :
    ∃ queens, board.IsArmy board.white queens ∧ queens.length = w ∧
      board.attackedBy queens + b ≤ board.squares.length := by
  obtain ⟨white, black, isWhite, isBlack, whites, blacks, peace⟩ := h
  obtain ⟨queens, isArmy, size, part⟩ := isWhite.shrink given whites
  have := board.attackedBy_add_safe queens
  have := isBlack.1.length_le_of_subset (l₂ := board.safe queens) fun q hq =>
    List.mem_filter.2 ⟨isBlack.2.1 hq, decide_eq_true fun any =>
      let ⟨p, hp, attacks⟩ := List.any_eq_true.1 any
      peace p (part hp) q hq attacks⟩
  exact ⟨queens, isArmy, size, by omega⟩

end Queenside
