import Queenside.Board.Lines
import Queenside.Tree.Forced

/-! An army stands where its rows cross its columns, which rules out most counts of straights. -/

namespace Queenside

def Shape.straights (shape : Shape) : List Nat := List.range (shape.rows + shape.columns)

/-- So many white straights leave enough crossings for both armies. -/
def Shape.suffices (shape : Shape) (w b whites : Nat) : Bool :=
  (List.range (min shape.rows whites + 1)).any fun r =>
    whites - r ≤ shape.columns ∧ w ≤ r * (whites - r) ∧
      b ≤ (shape.rows - r) * (shape.columns - (whites - r))

variable {board : Board} {z : Labelling} {w b : Nat}

private theorem army_le_crossings (colour : Colour) : army board.cells z colour ≤
    (List.range board.shape.rows).countP (z · = colour) *
      ((List.range board.shape.columns).map (board.shape.rows + ·)).countP (z · = colour) := by
  rw [army, Board.cells, List.countP_map]
  refine Nat.le_trans (List.filter_sublist.countP_le) (Nat.le_trans (List.countP_mono_left
    (q := fun p => z p.1 = colour ∧ z (board.shape.rows + p.2) = colour) fun p _ all => ?_) ?_)
  · have all := (Cell.all_iff (cell := board.shape.cell p) (test := (z · = colour))).1 all
    generalize board.shape = shape at all
    have row := all _ (.head _)
    have column := all _ (.tail _ (.head _))
    cases shape <;> exact decide_eq_true ⟨of_decide_eq_true row, of_decide_eq_true column⟩
  induction List.range board.shape.rows with
  | nil => simp
  | cons r rows ih =>
    rw [List.flatMap_cons, List.countP_append, List.countP_cons, Nat.add_mul, Nat.add_comm]
    refine Nat.add_le_add ih ?_
    by_cases h : z r = colour <;> simp [h, Function.comp_def]

theorem Shape.suffices_of_armies (white : w ≤ army board.cells z .white)
    (black : b ≤ army board.cells z .black) :
    board.shape.suffices w b (whitesAmong z board.shape.straights) := by
  have white := Nat.le_trans white (army_le_crossings .white)
  have black := Nat.le_trans black (army_le_crossings .black)
  have rows := List.countP_le_length (p := (z · = .white)) (l := List.range board.shape.rows)
  have columns := List.countP_le_length (p := (z · = .white))
    (l := (List.range board.shape.columns).map (board.shape.rows + ·))
  simp only [countP_black, whitesAmong, List.length_map, List.length_range] at black rows columns
  rw [Shape.suffices, straights, List.range_add (n := board.shape.rows), whitesAmong,
    List.countP_append, List.any_eq_true]
  refine ⟨(List.range board.shape.rows).countP (z · = .white), List.mem_range.2 (by omega), ?_⟩
  rw [Nat.add_sub_cancel_left]
  exact decide_eq_true ⟨columns, white, black⟩

/-- Some count of white straights suffices. -/
def Shape.hasRoom (shape : Shape) (w b : Nat) : Bool :=
  (List.range (shape.rows + shape.columns + 1)).any (shape.suffices w b)

theorem Fits.hasRoom (h : Fits board w b) : board.shape.hasRoom w b :=
  let ⟨_, _, white, black⟩ := h.labelling
  List.any_eq_true.2 ⟨_, List.mem_range.2 (Nat.lt_succ_of_le
    (Nat.le_trans List.countP_le_length (Nat.le_of_eq List.length_range))),
    Shape.suffices_of_armies white black⟩

end Queenside
