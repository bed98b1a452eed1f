/-! Labellings of lines, for any list of squares that each lie on four lines. -/

namespace Queenside

inductive Colour where
  | white
  | black
  deriving DecidableEq, Hashable, Inhabited

@[inline] def Colour.other : Colour → Colour
  | white => black
  | black => white

@[inline] def Colour.isWhite : Colour → Bool
  | white => true
  | black => false

@[inline] def Colour.sign : Colour → Int
  | white => 1
  | black => -1

@[simp] theorem Colour.other_other (c : Colour) : c.other.other = c := by cases c <;> rfl

theorem Colour.eq_other_of_ne {c d : Colour} (h : c ≠ d) : c = d.other := by
  cases c <;> cases d <;> simp_all [other]

@[simp] theorem Colour.other_ne (c : Colour) : c.other ≠ c := by cases c <;> simp [other]

theorem Colour.sign_cases (c : Colour) : c.sign = 1 ∨ c.sign = -1 := by cases c <;> simp [sign]

/-- A colour for every line. -/
abbrev Labelling := Nat → Colour

/-- A square, as its four lines. -/
structure Cell where
  row : Nat
  column : Nat
  diagonal : Nat
  antidiagonal : Nat
  deriving Inhabited

def Cell.lines (cell : Cell) : List Nat := [cell.row, cell.column, cell.diagonal, cell.antidiagonal]

/-- The test holds for all four lines. -/
@[inline] def Cell.all (cell : Cell) (test : Nat → Bool) : Bool :=
  test cell.row && test cell.column && test cell.diagonal && test cell.antidiagonal

theorem Cell.all_iff {cell : Cell} {test : Nat → Bool} :
    cell.all test ↔ ∀ line ∈ cell.lines, test line := by
  simp [all, lines, and_assoc]

/-- How many cells have this colour on all four lines. -/
def army (cells : Array Cell) (z : Labelling) (colour : Colour) : Nat :=
  cells.toList.countP fun cell => cell.all (z · = colour)

/-- Colours for some lines. The other lines are *free*. -/
abbrev Labels := Array (Option Colour)

@[inline] def Labels.get (labels : Labels) (line : Nat) : Option Colour :=
  if h : line < labels.size then labels[line] else none

theorem Labels.get_eq (labels : Labels) (line : Nat) : labels.get line = labels[line]?.join := by
  unfold get
  split <;> simp [*]

@[inline] def Labels.has (labels : Labels) (line : Nat) (colour : Colour) : Bool :=
  match labels.get line with
  | some label => label.isWhite == colour.isWhite
  | none => false

@[simp] theorem Labels.has_iff {labels : Labels} {line : Nat} {colour : Colour} :
    labels.has line colour ↔ labels.get line = some colour := by
  unfold has
  rcases labels.get line with _ | _ | _ <;> cases colour <;> decide

@[inline] def Labels.isFree (labels : Labels) (line : Nat) : Bool :=
  if h : line < labels.size then labels[line].isNone else false

theorem Labels.isFree_iff {labels : Labels} {line : Nat} :
    labels.isFree line ↔ line < labels.size ∧ labels.get line = none := by
  unfold isFree get
  split <;> simp [*]

def Agrees (z : Labelling) (labels : Labels) : Prop :=
  ∀ line colour, labels.get line = some colour → z line = colour

/-- None of the cell's lines has the other colour. -/
@[inline] def Labels.admits (labels : Labels) (cell : Cell) (colour : Colour) : Bool :=
  !labels.has cell.row colour.other && !labels.has cell.column colour.other &&
    !labels.has cell.diagonal colour.other && !labels.has cell.antidiagonal colour.other

theorem Agrees.admits {z : Labelling} {labels : Labels} (h : Agrees z labels) {cell : Cell}
    {colour : Colour} (hcell : cell.all (z · = colour)) : labels.admits cell colour := by
  show cell.all fun line => !labels.has line colour.other
  simp only [Cell.all_iff, decide_eq_true_eq] at hcell ⊢
  intro line hline
  rw [Bool.not_eq_true', ← Bool.not_eq_true, Labels.has_iff]
  exact fun hother => colour.other_ne ((h _ _ hother).symm.trans (hcell line hline))

/-- Lines of which a fixed number are white. -/
structure Group where
  lines : List Nat
  whites : Nat

def whitesAmong (z : Labelling) (lines : List Nat) : Nat := lines.countP (z · = .white)

def Group.Holds (group : Group) (z : Labelling) : Prop := whitesAmong z group.lines = group.whites

end Queenside
