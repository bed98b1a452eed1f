/-! Finite sums of integers. -/

namespace Queenside

/-- `f 0 + ... + f (n - 1)`. -/
def sum (n : Nat) (f : Nat → Int) : Int :=
  match n with
  | 0 => 0
  | n + 1 => sum n f + f n

variable {n m : Nat} {f g : Nat → Int}

@[simp] theorem sum_zero : sum 0 f = 0 := rfl

theorem sum_succ : sum (n + 1) f = sum n f + f n := rfl

theorem sum_le_sum (h : ∀ i < n, f i ≤ g i) : sum n f ≤ sum n g := by
  induction n with
  | zero => simp
  | succ n ih => exact Int.add_le_add (ih fun i hi => h i (by omega)) (h n (by omega))

theorem sum_congr (h : ∀ i < n, f i = g i) : sum n f = sum n g :=
  Int.le_antisymm (sum_le_sum fun i hi => Int.le_of_eq (h i hi))
    (sum_le_sum fun i hi => Int.le_of_eq (h i hi).symm)

@[simp] theorem sum_const (c : Int) : sum n (fun _ => c) = n * c := by
  induction n <;> simp [sum_succ, Int.add_mul, *]

theorem sum_nonneg (h : ∀ i < n, 0 ≤ f i) : 0 ≤ sum n f := by
  simpa using sum_le_sum (f := fun _ => 0) h

theorem sum_add : sum n (fun i => f i + g i) = sum n f + sum n g := by
  induction n <;> simp only [sum_succ, sum_zero] <;> omega

theorem sum_sub : sum n (fun i => f i - g i) = sum n f - sum n g := by
  induction n <;> simp only [sum_succ, sum_zero] <;> omega

theorem sum_mul_left (c : Int) : sum n (fun i => c * f i) = c * sum n f := by
  induction n <;> simp [sum_succ, Int.mul_add, *]

theorem sum_mul_right (c : Int) : sum n (fun i => f i * c) = sum n f * c := by
  induction n <;> simp [sum_succ, Int.add_mul, *]

theorem sum_comm (f : Nat → Nat → Int) :
    sum n (fun i => sum m (f i)) = sum m (fun j => sum n (f · j)) := by
  induction n <;> simp [sum_succ, sum_add, *]

theorem sum_mul_sum : sum n f * sum m g = sum n fun i => sum m fun j => f i * g j := by
  simp only [sum_mul_left, sum_mul_right]

theorem sum_single {k : Nat} (hk : k < n) : sum n (fun i => if i = k then f i else 0) = f k := by
  induction n with
  | zero => omega
  | succ n ih =>
    rw [sum_succ]
    by_cases h : n = k
    · rw [sum_congr (g := fun _ => 0) fun i hi => if_neg (by omega)]
      simp [h]
    · simp [h, ih (by omega)]

theorem sum_from {k : Nat} (hk : k < n) : sum n (fun i => if k ≤ i then f i else 0) =
    f k + sum n fun i => if k + 1 ≤ i then f i else 0 := by
  rw [← sum_single (f := f) hk, ← sum_add]
  exact sum_congr fun i _ => by omega

/-- Terms that are zero may be left off the end. -/
theorem sum_shorten (hm : m ≤ n) (h : ∀ i, m ≤ i → f i = 0) : sum n f = sum m f := by
  induction hm with
  | refl => rfl
  | step hm ih => rw [sum_succ, ih, h _ hm, Int.add_zero]

theorem mul_self_nonneg (a : Int) : 0 ≤ a * a := by
  rw [← Int.natAbs_mul_self]
  exact Int.natCast_nonneg _

end Queenside
