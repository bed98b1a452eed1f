import Queenside.Bound.Quadratic
import Queenside.Bound.Slots

/-!
Substitutes a group's first free line out of a quadratic.

The group's count makes a linear form vanish, so any multiple of that form may be added. Nothing is
proved about the choice of the multiple that clears the line's row and column.
-/

namespace Queenside.Quadratic

variable {n : Nat} {labels : Labels}

/-- Adds `c * x i` times the linear form with the first `count` of these coefficients. -/
def addRow (q : Quadratic n) (i : @& Nat) (c : @& Int) (coefficients : @& Array Int) :
    (count : Nat) → Quadratic n
  | 0 => q
  | j + 1 => (q.add i j (c * coefficients.getD j 0)).addRow i c coefficients j

theorem value_addRow {q : Quadratic n} {i c coefficients count x} (hi : i < n) (h : count ≤ n) :
    (q.addRow i c coefficients count).value x =
      q.value x + c * x i * sum count fun j => coefficients.getD j 0 * x j := by
  induction count generalizing q with
  | zero => simp [addRow]
  | succ j ih =>
    rw [addRow, ih (by omega), value_add hi h, sum_succ]
    generalize coefficients.getD j 0 = coefficient
    grind

/-- What the signs of the group's free lines add up to. -/
def freeSum (labels : @& Labels) (group : @& Group) : Int :=
  2 * group.whites - (group.lines.length + (group.lines.map fun line =>
    (labels.get line).elim 0 Colour.sign).sum)

theorem freeSum_eq {z : Labelling} {group : Group} (agrees : Agrees z labels)
    (holds : group.Holds z) (exist : ∀ line ∈ group.lines, line < labels.size) :
    freeSum labels group =
      ((group.lines.filter labels.isFree).map fun line => (z line).sign).sum := by
  rw [freeSum, ← holds, whitesAmong]
  generalize group.lines = lines at exist
  induction lines with
  | nil => rfl
  | cons line lines ih =>
    rw [List.forall_mem_cons] at exist
    have ih := ih exist.2
    have sign : (z line).sign = 2 * ((if z line = .white then 1 else 0 : Nat) : Int) - 1 := by
      cases z line <;> rfl
    cases label : labels.get line with
    | none =>
      simp only [List.filter_cons_of_pos (Labels.isFree_iff.2 ⟨exist.1, label⟩), List.map_cons,
        List.sum_cons, List.countP_cons, List.length_cons, label, Option.elim_none,
        decide_eq_true_eq]
      omega
    | some colour =>
      cases agrees line colour label
      have fixed : ¬ labels.isFree line := by simp [Labels.isFree_iff, label]
      simp only [List.filter_cons_of_neg fixed, List.map_cons, List.sum_cons, List.countP_cons,
        List.length_cons, label, Option.elim_some, decide_eq_true_eq]
      omega

/-- The multiple that clears the slot `first`, where `free` are the slots that add up to `total`. -/
def multiplier (q : @& Quadratic n) (first : Nat) (free : List Nat) (total : Int) : Array Int :=
  let square := q.get first first
  let column := (Array.range n).map (q.entry first)
  (free.foldl (·.modify · (· - square)) column).modify (n - 1) (· + total * square)

def eliminate (slots : @& Slots labels) (q : Quadratic (slots.last + 1)) (group : @& Group) :
    Quadratic (slots.last + 1) :=
  let free := (group.lines.filter labels.isFree).map slots.slot
  if free ≠ [] ∧ ∀ line ∈ group.lines, line < labels.size then
    let total := freeSum labels group
    let multiple := q.multiplier (free.headD 0) free total
    free.foldl (fun q slot => q.addRow slot (-1) multiple (slots.last + 1))
      (q.addRow slots.last total multiple (slots.last + 1))
  else q

theorem value_eliminate {slots : Slots labels} {q group z} (agrees : Agrees z labels)
    (holds : Group.Holds group z) :
    (eliminate slots q group).value (slots.point z) = q.value (slots.point z) := by
  have rows (multiple) (lines : List Nat) (q : Quadratic (slots.last + 1))
      (free : ∀ line ∈ lines, labels.isFree line) :
      ((lines.map slots.slot).foldl (fun q slot => q.addRow slot (-1) multiple (slots.last + 1))
        q).value (slots.point z) = q.value (slots.point z) -
          (lines.map fun line => (z line).sign).sum *
          sum (slots.last + 1) fun j => multiple.getD j 0 * slots.point z j := by
    induction lines generalizing q with
    | nil => simp
    | cons line lines ih =>
      rw [List.forall_mem_cons] at free
      rw [List.map_cons, List.foldl_cons, ih _ free.2, List.map_cons, List.sum_cons, Int.add_mul,
        value_addRow (Nat.lt_add_right 1 (slots.slot_lt free.1)) (Nat.le_refl (slots.last + 1)),
        slots.point_slot free.1, Int.neg_one_mul, Int.neg_mul]
      omega
  simp only [eliminate]
  split
  next h =>
    rw [rows _ _ _ fun _ h => (List.mem_filter.1 h).2, ← freeSum_eq agrees holds h.2,
      value_addRow (Nat.lt_add_one _) (Nat.le_refl (slots.last + 1)), slots.point_last, Int.mul_one]
    omega
  next => rfl

end Queenside.Quadratic
