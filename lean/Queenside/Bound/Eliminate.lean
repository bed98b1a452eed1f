import Queenside.Bound.Quadratic
import Queenside.Bound.Slots

/-!
Substitutes a group's first free line out of a quadratic.

The group's count makes a linear form vanish, so any multiple of that form may be added. Nothing is
proved about the choice of the multiple that clears the line's row and column.
-/

namespace Queenside.Quadratic

variable {n : Nat} {labels : Labels}

/-- Adds `x i` times the linear form with these coefficients, from slot `j` on. -/
def addRow (q : Quadratic n) (i : UInt32) (coefficients : @& Vector Int n) (j : UInt32) :
    Quadratic n :=
  if more : j.toNat < n then
    (q.add i j coefficients[j.toNat]).addRow i coefficients (j + 1)
  else q
termination_by n - j.toNat
decreasing_by rw [q.toNat_succ more]; omega

theorem value_addRow {q : Quadratic n} {i coefficients x} (hi : i < n) :
    (q.addRow (.ofNat i) coefficients 0).value x =
      q.value x + x i * sum n fun k => coefficients.getD k 0 * x k := by
  suffices ∀ j, (q.addRow (.ofNat i) coefficients j).value x =
      q.value x + x i * sum n fun k => if j.toNat ≤ k then coefficients.getD k 0 * x k else 0 by
    simpa using this 0
  intro j
  fun_induction addRow q (.ofNat i) coefficients j with
  | case1 q j more ih =>
    have added := value_add (q := q) (c := coefficients[j.toNat]) (x := x) hi more
    rw [UInt32.ofNat_toNat] at added
    rw [ih, added, sum_from more, q.toNat_succ more]
    have : coefficients.getD j.toNat 0 = coefficients[j.toNat] := by simp [Vector.getD, more]
    rw [this, Int.mul_add]
    ac_rfl
  | case2 q j done =>
    rw [sum_congr (g := fun _ => 0) fun k hk => if_neg (by omega)]
    simp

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
def multiplier (q : @& Quadratic n) (first : Nat) (free : List Nat) (total : Int) : Vector Int n :=
  let column (j : Nat) := q.entry (.ofNat (max first j)) (.ofNat (min first j))
  let square := column first / 2
  let change (c : Int) (multiple : Vector Int n) (slot : Nat) :=
    multiple.setIfInBounds slot (multiple.getD slot 0 + c)
  change (-total * square) (free.foldl (change square) ((Vector.range n).map (-column ·))) (n - 1)

def eliminate (slots : @& Slots labels) (q : Quadratic (slots.last + 1)) (group : @& Group) :
    Quadratic (slots.last + 1) :=
  let free := (group.lines.filter labels.isFree).map slots.slot
  if free ≠ [] ∧ ∀ line ∈ group.lines, line < labels.size then
    let total := freeSum labels group
    let multiple := q.multiplier (free.headD 0) free total
    free.foldl (fun q slot => q.addRow (.ofNat slot) multiple 0)
      (q.addRow (.ofNat slots.last) (multiple.map (-total * ·)) 0)
  else q

theorem value_eliminate {slots : Slots labels} {q group z} (agrees : Agrees z labels)
    (holds : Group.Holds group z) :
    (eliminate slots q group).value (slots.point z) = q.value (slots.point z) := by
  have rows (multiple) (lines : List Nat) (q : Quadratic (slots.last + 1))
      (free : ∀ line ∈ lines, labels.isFree line) :
      ((lines.map slots.slot).foldl (fun q slot => q.addRow (.ofNat slot) multiple 0) q).value
        (slots.point z) = q.value (slots.point z) + (lines.map fun line => (z line).sign).sum *
          sum (slots.last + 1) fun j => multiple.getD j 0 * slots.point z j := by
    induction lines generalizing q with
    | nil => simp
    | cons line lines ih =>
      rw [List.forall_mem_cons] at free
      rw [List.map_cons, List.foldl_cons, ih _ free.2, List.map_cons, List.sum_cons, Int.add_mul,
        value_addRow (Nat.lt_add_right 1 (slots.slot_lt free.1)), slots.point_slot free.1]
      omega
  have scaled (multiple : Vector Int (slots.last + 1)) (c j) :
      (multiple.map (c * ·)).getD j 0 = c * multiple.getD j 0 := by
    by_cases inside : j < slots.last + 1 <;> simp [Vector.getD, inside]
  simp only [eliminate]
  split
  next h =>
    rw [rows _ _ _ fun _ h => (List.mem_filter.1 h).2, ← freeSum_eq agrees holds h.2,
      value_addRow (Nat.lt_add_one _), slots.point_last]
    simp only [scaled, Int.mul_assoc, sum_mul_left]
    grind
  next => rfl

end Queenside.Quadratic
