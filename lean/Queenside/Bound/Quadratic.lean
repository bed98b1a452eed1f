import Queenside.Bound.Form
import Queenside.Bound.Triangle

/-! Quadratics in `n` variables that are built term by term. -/

namespace Queenside

/-- A coefficient for each pair of variables. -/
abbrev Quadratic := Triangle Int

namespace Quadratic

open Triangle

variable {n : Nat}

def value (q : Quadratic n) (x : Nat → Int) : Int :=
  sum n fun i => sum (i + 1) fun j => q.get i j * x i * x j

@[inline] private def addBelow (q : Quadratic n) (i j : UInt32) (c : Int) (hj : j.toNat ≤ i.toNat) :
    Quadratic n :=
  if h : i < .ofNat n then
    have hi := q.lt_iff.1 h
    q.write i j (q.read i j hi hj + c) hi hj
  else q

/-- Adds the term `c * x i * x j`. -/
@[inline] def add (q : Quadratic n) (i j : UInt32) (c : Int) : Quadratic n :=
  if h : j ≤ i then q.addBelow i j c h else q.addBelow j i c (Nat.le_of_not_le h)

/-- An entry in the lower triangle of the symmetric matrix whose form is twice the quadratic. -/
@[inline] def entry (q : Quadratic n) (i j : UInt32) : Int :=
  if h : i < .ofNat n ∧ j ≤ i then
    let coefficient := q.read i j (q.lt_iff.1 h.1) h.2
    if i = j then 2 * coefficient else coefficient
  else 0

variable {q : Quadratic n} {x : Nat → Int} {c : Int}

@[simp] theorem value_zero {small : n < 2 ^ 15} : value (zero small) x = 0 := by simp [value]

private theorem value_addBelow {i j hj} (hi : i.toNat < n) :
    (q.addBelow i j c hj).value x = q.value x + c * x i.toNat * x j.toNat := by
  rw [← sum_single (f := fun a => c * x a * x j.toNat) hi, value, value, ← sum_add]
  refine sum_congr fun a _ => ?_
  simp only [addBelow, dif_pos (q.lt_iff.2 hi), get_write, read_eq]
  by_cases same : a = i.toNat
  · rw [if_pos same, ← sum_single (f := fun b => c * x a * x b) (Nat.lt_succ_of_le (same ▸ hj)),
      ← sum_add]
    refine sum_congr fun b _ => ?_
    by_cases hb : b = j.toNat <;> simp [same, hb, Int.add_mul]
  · simp [same]

theorem value_add {i j : Nat} (hi : i < n) (hj : j < n) :
    (q.add (.ofNat i) (.ofNat j) c).value x = q.value x + c * x i * x j := by
  have left := q.toNat_ofNat (Nat.le_of_lt hi)
  have right := q.toNat_ofNat (Nat.le_of_lt hj)
  simp only [add]
  split <;> rw [value_addBelow (by omega), left, right]
  rw [Int.mul_right_comm]

theorem form_entry (signs : Signs x) (scale : Int) :
    form n (fun i j => scale * q.entry (.ofNat i) (.ofNat j)) x = scale * (2 * q.value x) := by
  have entry i (hi : i < n) j (hj : j ≤ i) : scale * q.entry (.ofNat i) (.ofNat j) =
      scale * if i = j then 2 * q.get i j else q.get i j := by
    simp only [entry, read_eq, q.lt_iff, UInt32.le_iff_toNat_le, ← UInt32.toNat_inj,
      q.toNat_ofNat (Nat.le_of_lt hi), q.toNat_ofNat (i := j) (by omega), hi, hj, and_self,
      dite_true]
  rw [form_congr entry, value, ← sum_mul_left, ← sum_mul_left]
  refine sum_congr fun i _ => ?_
  rw [sum_succ, sum_congr (g := fun j => scale * (q.get i j * x i * x j)) fun j hj => by
    simp only [if_neg (Nat.ne_of_gt hj), Int.mul_assoc], sum_mul_left]
  have := signs.mul_self i
  grind

end Quadratic

end Queenside
