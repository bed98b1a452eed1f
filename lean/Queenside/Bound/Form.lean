import Queenside.Sum

/-! Quadratic forms at points whose coordinates are 1 or -1. -/

namespace Queenside

def Signs (x : Nat → Int) : Prop := ∀ i, x i = 1 ∨ x i = -1

/-- `x' A x`, from the lower triangle of the symmetric matrix `A`. -/
def form (n : Nat) (A : Nat → Nat → Int) (x : Nat → Int) : Int :=
  sum n fun i => A i i + 2 * sum i fun j => A i j * x i * x j

variable {n : Nat} {A B : Nat → Nat → Int} {x : Nat → Int}

theorem Signs.mul_self (signs : Signs x) (i : Nat) : x i * x i = 1 := by
  rcases signs i with h | h <;> simp [h]

theorem form_succ :
    form (n + 1) A x = form n A x + (A n n + 2 * sum n fun j => A n j * x n * x j) :=
  rfl

theorem form_congr (h : ∀ i < n, ∀ j ≤ i, A i j = B i j) : form n A x = form n B x :=
  sum_congr fun i hi => by
    rw [h i hi i (Nat.le_refl i), sum_congr fun j hj => by rw [h i hi j (Nat.le_of_lt hj)]]

theorem form_add : form n (fun i j => A i j + B i j) x = form n A x + form n B x := by
  simp only [form, Int.add_mul, sum_add, sum_mul_left]
  omega

theorem form_eq (signs : Signs x) (symmetric : ∀ i j, A i j = A j i) :
    form n A x = sum n fun i => sum n fun j => A i j * x i * x j := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have column : (sum n fun i => A i n * x i * x n) = sum n fun j => A n j * x n * x j :=
      sum_congr fun i _ => by rw [symmetric, Int.mul_right_comm]
    have corner : A n n * x n * x n = A n n := by rw [Int.mul_assoc, signs.mul_self, Int.mul_one]
    simp only [form_succ, sum_succ, sum_add, ih, column, corner]
    omega

/-- `x' H H' x` is a sum of squares, whatever `H` is. -/
theorem form_gram_nonneg (signs : Signs x) (width : Nat) (H : Nat → Nat → Int) :
    0 ≤ form n (fun i j => sum width fun k => H i k * H j k) x := by
  induction width with
  | zero => simp [form]
  | succ k ih =>
    simp only [sum_succ, form_add]
    refine Int.add_nonneg ih ?_
    have square := mul_self_nonneg (sum n fun i => H i k * x i)
    rw [sum_mul_sum] at square
    rw [form_eq signs fun i j => Int.mul_comm ..]
    exact Int.le_trans square (Int.le_of_eq (sum_congr fun i _ => sum_congr fun j _ => by ac_rfl))

/-- The terms off the diagonal take off at most the sizes of their entries, here by columns. -/
theorem le_form (signs : Signs x) :
    (sum n fun j => A j j - 2 * sum n fun i => if j + 1 ≤ i then (A i j).natAbs else 0) ≤
      form n A x := by
  rw [sum_sub, sum_mul_left, sum_comm, ← sum_mul_left, ← sum_sub]
  refine sum_le_sum fun i hi => ?_
  rw [sum_shorten (Nat.le_of_lt hi) fun j hj => if_neg (by omega)]
  have : 0 ≤ sum i fun j => A i j * x i * x j + if j + 1 ≤ i then ((A i j).natAbs : Int) else 0 :=
    sum_nonneg fun j _ => by
      rcases signs i with hi | hi <;> rcases signs j with hj | hj <;> rw [hi, hj] <;> omega
  rw [sum_add] at this
  omega

end Queenside
