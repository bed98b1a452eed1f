import Queenside.Bound.Form
import Queenside.Bound.Row
import Queenside.Input.Program

/-!
A lower bound on `x' A x`. With any `H`, and `E = A - H H'`, it is `trace E - ∑ |E i j|`.

`H` is a Cholesky factor that is rounded down. Nothing is proved about how its entries are chosen,
only that `E` is computed exactly. An entry of `E` is right modulo 2^64, and it is too small to wrap
around, because the entries of `A` and the norms of the rows of `H` are below 2^62.

`H` is filled column by column, as the entries of a column need not wait for each other.
-/

namespace Queenside.Factor

/-- Rounded down. A float's root is at most 1 away. -/
def squareRoot (a : Int64) : Int64 :=
  let guess := a.toFloat.sqrt.toInt64
  if a < guess * guess then guess - 1
  else if (guess + 1) * (guess + 1) ≤ a then guess + 1 else guess

/-- Compiled code would parse a large literal at each use. -/
@[inline] def powerOfTwo (exponent : Int64) : Int64 := 1 <<< exponent

abbrev InRange (entry : Int64) : Prop := -powerOfTwo 62 ≤ entry ∧ entry ≤ powerOfTwo 62

theorem InRange.natAbs_le {entry : Int64} (h : InRange entry) : entry.toInt.natAbs ≤ 2 ^ 62 := by
  have low : -2 ^ 62 ≤ entry.toInt := Int64.le_iff_toInt_le.1 h.1
  have high : entry.toInt ≤ 2 ^ 62 := Int64.le_iff_toInt_le.1 h.2
  omega

variable {n : Nat}

/-- Rounded down, if that fits and the divisor is positive. The offset makes the dividend positive.
Any other result leaves a remainder that is refused, except for 0 / 0. -/
@[inline] def quotient (a b : Int64) : Int32 :=
  let offset := if b = 0 then 0 else powerOfTwo 31
  (((a + offset * b).toUInt64 / b.toUInt64).toInt64 - offset).toInt32

/-- Fills column `j` of `H` from row `i` down, and adds that part of `E` to `error`. -/
@[specialize] def fillColumn (entry : UInt32 → UInt32 → Int64) (j : UInt32) (root : Int64)
    (i : UInt32) (below : j.toNat < i.toNat) (t : Rows n) (error : UInt64) :
    Option (Rows n × UInt64) :=
  if h : i < .ofNat n then
    have more := t.lt_iff.1 h
    let rest := entry i j - t.dot i j more (Nat.le_of_lt below)
    let next := quotient rest root
    let remainder := (rest - next.toInt64 * root).toUInt64
    if InRange (entry i j) ∧ remainder < 0x80000000 then
      fillColumn entry j root (i + 1) (by rw [t.toNat_succ more]; omega)
        (t.write i j next more (Nat.le_of_lt below)) (error + remainder)
    else none
  else some (t, error)
termination_by n - i.toNat
decreasing_by rw [t.toNat_succ more]; omega

/-- An entry of `E`, as it is computed in 64 bits. -/
private def residual (A : Nat → Nat → Int64) (H : Nat → Nat → Int) (i j : Nat) : Int :=
  (Int64.ofInt ((A i j).toInt - inner (j + 1) (H i) (H j))).toInt

variable {entry : UInt32 → UInt32 → Int64} {A : Nat → Nat → Int64}

private theorem fillColumn_spec {j root i below error error'} {t t' : Rows n}
    (h : fillColumn entry j root i below t error = some (t', error'))
    (entries : ∀ i j, entry i j = A i.toNat j.toNat) (small : error.toNat ≤ 2 ^ 31 * i.toNat)
    (diagonal : t.row j.toNat j.toNat = root.toInt)
    (zeros : ∀ a k, i.toNat ≤ a → j.toNat ≤ k → t.row a k = 0) :
    (∀ a k, a < i.toNat ∨ k ≠ j.toNat → t'.row a k = t.row a k) ∧
      (∀ a < n, i.toNat ≤ a → InRange (A a j.toNat)) ∧ error'.toNat = error.toNat +
        sum n fun a => if i.toNat ≤ a then (residual A t'.row a j.toNat).natAbs else 0 := by
  fun_induction fillColumn entry j root i below t error with
  | case1 i below t error _ more rest next remainder passes ih =>
    have := t.small
    have succ := t.toNat_succ more
    have short : remainder.toNat < 2 ^ 31 := UInt64.lt_iff_toNat_lt.1 passes.2
    have added : (error + remainder).toNat = error.toNat + remainder.toNat := by
      rw [UInt64.toNat_add]; omega
    obtain ⟨same, ranges, total⟩ := ih h (by omega) (by rwa [Rows.row_write, if_neg (by omega)])
      fun a k ha hk => by rw [Rows.row_write, if_neg (by omega), zeros a k (by omega) hk]
    rw [succ] at same ranges total
    have kept a k (h : a < i.toNat ∨ k ≠ j.toNat) : t'.row a k = t.row a k := by
      rw [same a k (by omega), Rows.row_write, if_neg (by omega)]
    have here : residual A t'.row i.toNat j.toNat = remainder.toNat := by
      rw [← Int64.toInt_ofInt_of_le (n := remainder.toNat) (by omega) (by omega), residual, inner,
        sum_succ, ← inner,
        inner_congr (fun k h => kept _ k (by omega)) fun k h => kept _ k (by omega),
        kept j.toNat _ (by omega), same i.toNat _ (by omega), Rows.row_write, if_pos ⟨rfl, rfl⟩,
        diagonal, ← Int.sub_sub]
      congr 1
      simp [remainder, rest, entries, Rows.dot_eq (zeros _ · (Nat.le_refl _)), Int64.ofInt_sub,
        Int64.ofInt_mul, Int64.ofInt_eq_ofNat, ← UInt64.toInt64_ofNat']
    refine ⟨kept, fun a ha le => (Nat.eq_or_lt_of_le le).elim (· ▸ entries i j ▸ passes.1)
      (ranges a ha), ?_⟩
    rw [sum_from more, here]
    omega
  | case2 => contradiction
  | case3 i _ t _ done =>
    rw [t.lt_iff] at done
    cases h
    refine ⟨fun _ _ _ => rfl, by omega, ?_⟩
    rw [sum_congr (g := fun _ => 0) fun a ha => if_neg (by omega)]
    simp

/-- Fills the columns from `j` on. A row that needs no pivot gets 0 on the diagonal. -/
@[specialize] def fillColumns (entry : UInt32 → UInt32 → Int64) (needsPivot : Nat → Bool)
    (j : UInt32) (t : Rows n) (trace : Int) (error : Nat) : Except Fault Int :=
  if more : j.toNat < n then
    let norm := t.norm j more
    let pivot := entry j j - .ofNat norm
    let needed := needsPivot j.toNat
    let root := if needed then (squareRoot pivot).toInt32 else 0
    let fullNorm := norm + (square root).toNat
    if (powerOfTwo 60).toUInt64.toNat < norm then
      .error (.invalid "a leaf's factor is out of range")
    else if needed ∧ pivot ≤ 0 then .error (.invalid "a leaf's matrix is not positive definite")
    else if InRange (entry j j) ∧ fullNorm < (powerOfTwo 62).toUInt64.toNat then
      match fillColumn entry j root.toInt64 (j + 1) (by rw [t.toNat_succ more]; omega)
        (t.write j j root more (Nat.le_refl _)) 0 with
      | none => .error (.invalid "a leaf's factor is out of range")
      | some (filled, column) => fillColumns entry needsPivot (j + 1) filled
        (trace + (entry j j - .ofNat fullNorm).toInt) (error + column.toNat)
    else .error (.invalid "a leaf's matrix is out of range")
  else .ok (trace - 2 * error)
termination_by n - j.toNat
decreasing_by rw [t.toNat_succ more]; omega

/-- What is known once `count` columns of `H` are filled. -/
private structure Filled (n : Nat) (A : Nat → Nat → Int64) (H : Nat → Nat → Int) (count : Nat)
    (least : Int) : Prop where
  zeros : ∀ i k, count ≤ k ∨ i < k → H i k = 0
  norms : ∀ j < count, inner (j + 1) (H j) (H j) < 2 ^ 62
  ranges : ∀ j < count, ∀ i < n, j ≤ i → InRange (A i j)
  total : least = sum count fun j => residual A H j j -
    2 * sum n fun i => if j + 1 ≤ i then (residual A H i j).natAbs else 0

private theorem Filled.fillColumns {needsPivot j trace least} {error : Nat} {t : Rows n}
    (filled : Filled n A t.row j.toNat (trace - 2 * error)) (inside : j.toNat ≤ n)
    (entries : ∀ i j, entry i j = A i.toNat j.toNat)
    (h : fillColumns entry needsPivot j t trace error = .ok least) : ∃ H, Filled n A H n least := by
  fun_induction Factor.fillColumns entry needsPivot j t trace error with
  | case1 | case2 | case3 | case5 => contradiction
  | case6 j t => cases h; exact ⟨t.row, (show j.toNat = n by omega) ▸ filled⟩
  | case4 j t trace error more norm _ _ root fullNorm _ _ passes t' _ column ih =>
    have succ := t.toNat_succ more
    obtain ⟨same, ranges, total⟩ := fillColumn_spec column entries (by simp)
      (by simp [Rows.row_write])
      fun a k ha hk => by rw [Rows.row_write, if_neg (by omega), filled.zeros a k (.inl hk)]
    rw [succ] at same ranges total ih
    have kept a k (h : a < j.toNat ∨ k ≠ j.toNat) : t'.row a k = t.row a k := by
      rw [same a k (by omega), Rows.row_write, if_neg (by omega)]
    have short : fullNorm < 2 ^ 62 := passes.2
    have full : inner (j.toNat + 1) (t'.row j.toNat) (t'.row j.toNat) = fullNorm := by
      have row k (h : k < j.toNat) := kept j.toNat k (by omega)
      rw [inner, sum_succ, ← inner, inner_congr row row, same _ _ (by omega), Rows.row_write,
        if_pos ⟨rfl, rfl⟩, ← (square_eq root).1]
      have := Rows.norm_eq (hj := more) (fun k hk => filled.zeros _ k (.inl hk)) (by omega)
      omega
    refine ih ⟨fun i k h => ?_, fun c hc => ?_, fun c hc i hi below => ?_, ?_⟩ more h
    · rw [kept i k (by omega), filled.zeros i k (by omega)]
    · rcases Nat.lt_succ_iff_lt_or_eq.1 hc with hc | rfl
      · exact funext (kept c · (.inl hc)) ▸ filled.norms c hc
      · omega
    · rcases Nat.lt_succ_iff_lt_or_eq.1 hc with hc | rfl
      · exact filled.ranges c hc i hi below
      · exact (Nat.eq_or_lt_of_le below).elim (· ▸ entries j j ▸ passes.1) (ranges i hi)
    have old i c (hc : c < j.toNat) : residual A t'.row i c = residual A t.row i c := by
      rw [residual, inner_congr (fun k _ => kept i k (by omega)) fun k _ => kept c k (by omega)]
      rfl
    rw [sum_succ, sum_congr (g := fun j => residual A t.row j j -
      2 * sum n fun i => if j + 1 ≤ i then (residual A t.row i j).natAbs else 0)
      fun c hc => by simp only [old _ c hc], ← filled.total,
      residual.eq_1 A t'.row j.toNat j.toNat, full]
    simp only [Int64.ofInt_sub, Int64.ofInt_toInt, Int64.ofInt_eq_ofNat, entries, UInt64.toNat_zero]
      at total ⊢
    omega

/-- Nothing has wrapped around. -/
private theorem Filled.residual_eq {H least i j} (filled : Filled n A H n least)
    (hi : i < n) (hj : j ≤ i) :
    residual A H i j = (A i j).toInt - inner n (H i) (H j) := by
  have short a {b} (hb : b < n) : inner n (H a) (H b) = inner (b + 1) (H a) (H b) :=
    inner_shorten hb fun k hk => by rw [filled.zeros b k (.inr hk), Int.mul_zero]
  have product := natAbs_inner_le n (H i) (H j)
  have := short i hi ▸ filled.norms i hi
  have := short j (b := j) (by omega) ▸ filled.norms j (by omega)
  have := (filled.ranges j (by omega) i hi hj).natAbs_le
  rw [residual, ← short i (by omega), Int64.toInt_ofInt_of_le (by omega) (by omega)]

/-- A lower bound on the form of the `n` x `n` matrix with these entries. -/
@[inline] def leastValue (small : n < 2 ^ 15) (entry : UInt32 → UInt32 → Int64)
    (needsPivot : Nat → Bool) : Except Fault Int :=
  fillColumns entry needsPivot 0 (.zero small) 0 0

theorem leastValue_le {small : n < 2 ^ 15} {needsPivot least x}
    (h : leastValue small entry needsPivot = .ok least)
    (entries : ∀ i j, entry i j = A i.toNat j.toNat) (signs : Signs x) :
    least ≤ form n (fun i j => (A i j).toInt) x ∧ ∀ i < n, ∀ j ≤ i, InRange (A i j) := by
  obtain ⟨H, filled⟩ := Filled.fillColumns (j := 0) (trace := 0) (error := 0)
    ⟨by simp [Rows.row], by simp, by simp, rfl⟩ (Nat.zero_le n) entries h
  have rest := filled.total ▸ le_form (n := n) (A := residual A H) signs
  rw [form_congr fun i hi j hj => filled.residual_eq hi hj] at rest
  have both := Int.add_le_add rest (form_gram_nonneg (n := n) signs n H)
  refine ⟨?_, fun i hi j hj => filled.ranges j (by omega) i hi hj⟩
  simpa only [← form_add, inner, Int.sub_add_cancel, Int.add_zero] using both

end Queenside.Factor
