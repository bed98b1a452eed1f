import Queenside.Sum

/-! Changes of variable in sums over `0, ..., n - 1`. -/

namespace Queenside.Density

theorem sum_append (n k : Nat) (f : Nat → Int) :
    sum (n + k) f = sum n f + sum k fun i => f (n + i) := by
  induction k with
  | zero => simp [sum]
  | succ k ih => rw [← Nat.add_assoc, sum, sum, ih, Int.add_assoc]

theorem sum_first (n : Nat) (f : Nat → Int) : sum (n + 1) f = f 0 + sum n fun i => f (i + 1) := by
  induction n with
  | zero => simp [sum]
  | succ n ih => rw [sum, ih, sum, Int.add_assoc]

theorem sum_reverse (n : Nat) (f : Nat → Int) : sum n (fun i => f (n - 1 - i)) = sum n f := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [sum_first, sum, ← ih, Int.add_comm]
    congr 1
    exact sum_congr fun i _ => by congr 1; omega

/-- Sums by remainder modulo `d`. -/
theorem sum_by_remainder (d m : Nat) (f : Nat → Int) :
    sum (d * m) f = sum d fun a => sum m fun i => f (a + d * i) := by
  rw [sum_comm]
  induction m with
  | zero => rfl
  | succ m ih => rw [Nat.mul_succ, sum_append, sum, ih]; simp only [Nat.add_comm]

theorem sum_rotate (d c : Nat) (f : Nat → Int) : sum d (fun i => f ((i + c) % d)) = sum d f := by
  induction c with
  | zero => exact sum_congr fun i h => by simp [Nat.mod_eq_of_lt h]
  | succ c ih =>
    have h := sum_first d fun i => f ((i + c) % d)
    simp only [sum, Nat.add_mod_left, Nat.zero_add, Nat.add_right_comm _ 1 c] at h
    simp only [← Nat.add_assoc]
    omega

theorem sum_evens_odds (h : Nat) (f : Nat → Int) :
    sum (2 * h + 1) f = sum (h + 1) (fun i => f (2 * i)) + sum h fun i => f (2 * i + 1) := by
  induction h with
  | zero => simp [sum]
  | succ h ih => rw [Nat.mul_succ, sum, sum, ih]; grind [sum]

/-- Doubling permutes the remainders modulo an odd number. -/
theorem sum_double {d : Nat} (odd : d % 2 = 1) (f : Nat → Int) :
    sum d (fun i => f (2 * i % d)) = sum d f := by
  obtain ⟨h, rfl⟩ : ∃ h, d = 2 * h + 1 := ⟨d / 2, by omega⟩
  rw [sum_evens_odds h f, show sum (2 * h + 1) = sum (h + 1 + h) by congr 1; omega, sum_append]
  congr 1
  · exact sum_congr fun i _ => by rw [Nat.mod_eq_of_lt (by omega)]
  · refine sum_congr fun i _ => ?_
    rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]
    congr 1; omega

end Queenside.Density
