import Queenside.Board.Position

/-! Small facts, straight from the definitions, which show that `Statement` says something. -/

namespace Queenside.Examples

theorem one_and_two_fit : Fits (.square 3) 1 2 :=
  ⟨[(0, 0)], [(1, 2), (2, 1)], by unfold Board.IsArmy; decide⟩

/-- Any two white queens leave fewer than `b` squares alone. -/
private theorem not_fits {board : Board} {b : Nat}
    (h : ∀ p ∈ board.squares, ∀ p' ∈ board.squares, p ≠ p' →
      (board.squares.filter fun q =>
        !board.shape.attacks p q && !board.shape.attacks p' q).length < b) :
    ¬ Fits board 2 b := by
  rintro ⟨_ | ⟨p, _ | ⟨p', white⟩⟩, black, isWhite, isBlack, whites, blacks, peace⟩
  · simp at whites
  · simp at whites
  refine Nat.not_le.2 (h p (isWhite.2.1 (by simp)) p' (isWhite.2.1 (by simp))
    (List.rel_of_pairwise_cons isWhite.1 (by simp))) (Nat.le_trans blacks ?_)
  exact isBlack.1.length_le_of_subset fun q hq => by
    simp [isBlack.2.1 hq, peace p (by simp) q hq, peace p' (by simp) q hq]

theorem two_and_two_do_not_fit : ¬ Fits (.square 3) 2 2 := not_fits (by decide)

theorem peaceable_three : (Claim.between (.square 3) .peaceable 1 1).Holds :=
  ⟨1, ⟨one_and_two_fit.mono (by decide) (by decide), fun _ fits =>
    Nat.le_of_not_lt fun more => two_and_two_do_not_fit (fits.mono more more)⟩, by decide⟩

theorem peaceable_three_is_not_two : ¬ (Claim.between (.square 3) .peaceable 2 2).Holds :=
  fun ⟨_, greatest, low, _⟩ => two_and_two_do_not_fit (greatest.1.mono low low)

/-- The diagonals of a torus wrap around. -/
theorem torus_is_tighter :
    Fits (.square 3) 2 1 ∧ ¬ Fits { shape := .torus 3 } 2 1 :=
  ⟨one_and_two_fit.swap, not_fits (by decide)⟩

/-- No queen stands in a hole, and here every pair of peaceful squares has one. -/
theorem holes_are_empty :
    ¬ Fits { shape := .rectangle 3 3, holes := [(0, 0), (0, 2), (2, 0), (2, 2)] } 2 1 :=
  not_fits (by decide)

/-- A given queen stays, and in the centre it attacks every square. -/
theorem given_queens_stay : ¬ Fits { shape := .rectangle 3 3, white := [(1, 1)] } 0 1 := by
  rintro ⟨white, _ | ⟨q, black⟩, isWhite, isBlack, -, blacks, peace⟩
  · simp at blacks
  have all : ∀ q ∈ (Board.square 3).squares, (Shape.rectangle 3 3).attacks (1, 1) q := by decide
  exact peace (1, 1) (isWhite.2.2 (by simp)) q (by simp) (all q (isBlack.2.1 (by simp)))

/-- A queen in a corner attacks or occupies 3n - 2 squares. -/
theorem corner_attacks : (Board.square 4).attackedBy [(0, 0)] = 10 := by decide

end Queenside.Examples
