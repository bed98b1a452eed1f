import Queenside.Board.Lines
import Queenside.Density.Symmetry
import Queenside.Tree.Mirror

/-! Colourings by family and position, in the line numbers that a certificate's trees use. -/

namespace Queenside.Density

/-- The number of a family's first line on the board of side `m`. -/
def Family.start (m : Nat) : Family → Nat
  | .row => 0
  | .column => m
  | .diagonal => 2 * m
  | .antidiagonal => 4 * m - 1

def Family.lineCount (m : Nat) : Family → Nat
  | .row | .column => m
  | _ => 2 * m - 1

def colouringOf (m : Nat) (z : Labelling) : Colouring := fun f k => z (f.start m + k)

def labellingOf (m : Nat) (z : Colouring) : Labelling := fun line =>
  let f : Family := if line < m then .row else if line < 2 * m then .column
    else if line < 4 * m - 1 then .diagonal else .antidiagonal
  z f (line - f.start m)

/-- The colourings agree on all the lines of the board of side `m`. -/
def Same (m : Nat) (z z' : Colouring) : Prop := ∀ f k, k < f.lineCount m → z f k = z' f k

theorem colouringOf_labellingOf (m : Nat) (z : Colouring) :
    Same m (colouringOf m (labellingOf m z)) z := by
  intro f k h
  cases f <;> simp only [Family.lineCount] at h <;> simp only [colouringOf, Family.start] <;>
    simp (disch := omega) only [labellingOf, if_pos, if_neg] <;>
    simp only [Family.start, Nat.add_sub_cancel_left]

/-- The position at which a tile has no diagonal has no weight. -/
theorem Tiling.statistics_eq (t : Tiling) (z : Colouring) (f : Family) :
    t.statistics z f = sum (f.lineCount t.side) fun k => t.weight f k * (z f k).sign := by
  cases f
  case row | column => rfl
  all_goals
    refine sum_shorten (Nat.sub_le ..) fun k h => ?_
    simp [weight, positions, Nat.sub_eq_zero_of_le (show 2 * t.side - 1 ≤ k from h)]

theorem Same.holdsAt {q : Inequality} {t : Tiling} {z z' : Colouring} (same : Same t.side z z') :
    q.HoldsAt t .searched z ↔ q.HoldsAt t .searched z' := by
  have armies colour : armySize t.side .searched z colour = armySize t.side .searched z' colour :=
    sum_congr fun i _ => sum_congr fun j _ => congrArg _ <| funext fun f => same f _ <| by
      cases f <;> simp [Kind.position, Kind.searched, Family.lineCount] <;> omega
  have statistics : t.statistics z = t.statistics z' := funext fun f => by
    rw [t.statistics_eq, t.statistics_eq]
    exact sum_congr fun k h => by rw [same f k h]
  simp only [Inequality.holdsAt_iff, armies, statistics]

private theorem countP_range (n : Nat) (test : Nat → Bool) :
    ((List.range n).countP test : Int) = sum n fun i => if test i then 1 else 0 := by
  induction n with
  | zero => rfl
  | succ n ih => cases h : test n <;> simp [List.range_succ, sum_succ, ih, h]

private theorem countP_flatMap_range {α : Type} (n : Nat) (f : Nat → List α) (test : α → Bool) :
    (((List.range n).flatMap f).countP test : Int) = sum n fun i => (f i).countP test := by
  induction n with
  | zero => rfl
  | succ n ih => simp [List.range_succ, sum_succ, ih]

theorem army_eq_armySize (m : Nat) (z : Labelling) (colour : Colour) :
    (army (Board.square m).cells z colour : Int) =
      armySize m .searched (colouringOf m z) colour := by
  rw [army, Board.cells, Board.squares, List.filter_eq_self.2 (by simp [Board.square])]
  simp only [List.countP_map, countP_flatMap_range, countP_range]
  refine sum_congr fun i (hi : i < m) => sum_congr fun j _ => ?_
  have cell : (Board.square m).shape.cell (i, j) =
      ⟨0 + i, m + j, 2 * m + (m + j - i - 1), 4 * m - 1 + (i + j + 0)⟩ := by
    simp only [Board.square, Shape.cell, Cell.mk.injEq, true_and]
    omega
  simp only [Function.comp, cell, Cell.all, Bool.and_eq_true, decide_eq_true_eq, and_assoc]
  rfl

/-- What an inequality's tree searches for: a labelling that breaks it. -/
def Inequality.BrokenBy (q : Inequality) (t : Tiling) (z : Labelling) : Prop :=
  ¬ q.HoldsAt t .searched (colouringOf t.side z)

theorem Inequality.holds_of_unbroken {q : Inequality} {t : Tiling} (h : ∀ z, ¬ q.BrokenBy t z) :
    q.HoldsFor t .searched := fun z =>
  (colouringOf_labellingOf t.side z).holdsAt.1 (Classical.not_not.1 (h _))

/-- Where a line goes when the rows are reversed. -/
def reverseRows (m line : Nat) : Nat :=
  if line < m then m - 1 - line else if line < 2 * m then line
  else if line < 4 * m - 1 then line + (2 * m - 1) else line - (2 * m - 1)

/-- The symmetries that a tile's mirror leaves may use. -/
def tileSymmetry (m : Nat) (reversesRows swapsColours : Bool) : Symmetry :=
  ⟨fun line => if reversesRows then reverseRows m line else line, swapsColours⟩

private theorem colouringOf_reverseRows (m : Nat) (z : Labelling) :
    Same m (colouringOf m fun line => z (reverseRows m line))
      (transpose m (reflect m (transpose m (colouringOf m z)))) := by
  intro f k h
  cases f <;> simp only [Family.lineCount] at h <;> refine congrArg z ?_ <;>
    simp [Family.start, Family.swapStraights, Family.swapDiagonals] <;>
    simp (disch := omega) only [reverseRows, if_pos, if_neg] <;> omega

theorem Inequality.BrokenBy.pull {q : Inequality} {t : Tiling} {z : Labelling}
    (broken : q.BrokenBy t z) (reversesRows : Bool) {swapsColours : Bool}
    (even : swapsColours → q.swapColours = q) :
    q.BrokenBy t ((tileSymmetry t.side reversesRows swapsColours).pull z) := by
  have moved : q.BrokenBy t ((tileSymmetry t.side reversesRows false).pull z) := by
    cases reversesRows
    · exact broken
    · exact fun h => broken <| holdsAt_transpose.1 <| holdsAt_reflect.1 <| holdsAt_transpose.1 <|
        (colouringOf_reverseRows t.side z).holdsAt.1 h
  cases swapsColours
  · exact moved
  · exact fun h => moved (even rfl ▸ holdsAt_other.1 h)

end Queenside.Density
