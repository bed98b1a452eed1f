import Queenside.Bound.Form

/-! Quadratics in `n` variables that are built term by term. -/

namespace Queenside

/-- A coefficient for each ordered pair of variables, row by row. -/
abbrev Quadratic (n : Nat) := Vector Int (n * n)

namespace Quadratic

variable {n : Nat}

def zero (n : Nat) : Quadratic n := Vector.replicate (n * n) 0

@[inline] def get (q : Quadratic n) (i j : Nat) : Int := q.toArray.getD (i * n + j) 0

def value (q : Quadratic n) (x : Nat → Int) : Int :=
  sum n fun i => sum n fun j => q.get i j * x i * x j

/-- Adds the term `c * x i * x j`. -/
@[inline] def add (q : Quadratic n) (i j : Nat) (c : Int) : Quadratic n :=
  let k := i * n + j
  if h : k < q.toArray.size then
    q.set k (q.toArray[k] + c) (by simpa using h)
  else q

/-- An entry of the symmetric matrix whose form is twice the quadratic. -/
@[inline] def entry (q : Quadratic n) (i j : Nat) : Int := q.get i j + q.get j i

variable {q : Quadratic n} {x : Nat → Int} {i j : Nat} {c : Int}

@[simp] theorem value_zero : (zero n).value x = 0 := by
  have (i j : Nat) : (zero n).get i j = 0 := by
    simp [get, zero, Array.getElem?_replicate]; split <;> rfl
  simp [value, this]

private theorem get_add (hi : i < n) (hj : j < n) {a b : Nat} (hb : b < n) :
    (q.add i j c).get a b = q.get a b + if b = j then if a = i then c else 0 else 0 := by
  have inside : i * n + j < n * n :=
    Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right n hi)
  have same : i * n + j = a * n + b ↔ b = j ∧ a = i := by
    refine ⟨fun h => ?_, fun h => by rw [h.1, h.2]⟩
    have column : j = b := by
      simpa [Nat.mod_eq_of_lt hj, Nat.mod_eq_of_lt hb] using congrArg (· % n) h
    exact ⟨column.symm, Nat.eq_of_mul_eq_mul_right (m := n) (by omega) (by omega)⟩
  simp only [add, get, Vector.size_toArray, inside, dite_true, Vector.toArray_set,
    Array.getD_eq_getD_getElem?, Array.getElem?_set, same]
  by_cases hb : b = j <;> by_cases ha : a = i <;> simp [ha, hb, inside]

theorem value_add (hi : i < n) (hj : j < n) :
    (q.add i j c).value x = q.value x + c * x i * x j := by
  rw [← sum_single (f := fun a => c * x a * x j) hi, value, value, ← sum_add]
  refine sum_congr fun a _ => ?_
  rw [← sum_single (f := fun b => if a = i then c * x a * x b else 0) hj, ← sum_add]
  refine sum_congr fun b hb => ?_
  rw [get_add hi hj hb]
  by_cases hb : b = j <;> by_cases ha : a = i <;> simp [ha, hb, Int.add_mul]

theorem form_entry (signs : Signs x) (scale : Int) :
    form n (fun i j => scale * q.entry i j) x = scale * (2 * q.value x) := by
  have transposed : (sum n fun i => sum n fun j => q.get j i * x i * x j) = q.value x := by
    rw [sum_comm]
    exact sum_congr fun i _ => sum_congr fun j _ => Int.mul_right_comm ..
  rw [form_eq signs fun i j => by rw [entry, entry, Int.add_comm], Int.two_mul]
  conv => rhs; rhs; rhs; rw [← transposed]
  simp only [value, entry, Int.mul_assoc scale, sum_mul_left, Int.add_mul, sum_add]

end Quadratic

end Queenside
