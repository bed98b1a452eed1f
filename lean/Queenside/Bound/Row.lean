import Queenside.Bound.Triangle
import Queenside.Sum

/-! Rows of a factor, and their products in 64 bits. -/

namespace Queenside

@[inline] def square (a : Int32) : UInt64 := (a.toInt64 * a.toInt64).toUInt64

theorem square_eq (a : Int32) :
    (square a).toNat = a.toInt * a.toInt ∧ (square a).toNat ≤ 2 ^ 62 := by
  have size : a.toInt.natAbs ≤ 2 ^ 31 := by have := a.le_toInt; have := a.toInt_lt; omega
  have := Nat.mul_le_mul size size
  have := Int.natAbs_mul_self (a := a.toInt)
  have exact : (a.toInt64 * a.toInt64).toInt = a.toInt * a.toInt := by
    rw [← Int64.toInt_ofInt_of_le (n := a.toInt * a.toInt) (by omega) (by omega)]
    simp only [Int64.ofInt_mul, Int64.ofInt_int32ToInt]
  rw [square, Int64.toNat_toUInt64_of_le (Int64.le_iff_toInt_le.2 (by rw [exact]; simp; omega)),
    Int64.toNatClampNeg, exact]
  omega

def inner (n : Nat) (a b : Nat → Int) : Int := sum n fun k => a k * b k

theorem inner_congr {n} {a b a' b' : Nat → Int} (ha : ∀ k < n, a k = a' k)
    (hb : ∀ k < n, b k = b' k) : inner n a b = inner n a' b' :=
  sum_congr fun k hk => by rw [ha k hk, hb k hk]

theorem inner_shorten {m n} {a b : Nat → Int} (le : m ≤ n) (h : ∀ k, m ≤ k → a k * b k = 0) :
    inner n a b = inner m a b :=
  sum_shorten le h

/-- The products of two short rows are small. -/
theorem natAbs_inner_le (n : Nat) (a b : Nat → Int) :
    2 * (inner n a b).natAbs ≤ inner n a a + inner n b b := by
  induction n with
  | zero => simp [inner]
  | succ n ih =>
    have plus := mul_self_nonneg (a n + b n)
    have minus := mul_self_nonneg (a n - b n)
    simp only [Int.add_mul, Int.mul_add, Int.sub_mul, Int.mul_sub, Int.mul_comm (b n) (a n)]
      at plus minus
    simp only [inner, sum_succ] at ih ⊢
    omega

/-- Lean keeps numbers of 32 bits inside the array, and those of 64 bits behind pointers. -/
abbrev Rows := Triangle Int32

namespace Rows

open Triangle

variable {n : Nat} {t : Rows n} {i j : UInt32}

def row (t : Rows n) (i k : Nat) : Int := (t.get i k).toInt

theorem row_write {entry hi hj a b} : row (t.write i j entry hi hj) a b =
    if a = i.toNat ∧ b = j.toNat then entry.toInt else t.row a b := by
  rw [row, get_write, apply_ite Int32.toInt, row]

private theorem toNat_add {a k : USize} (h : a.toNat + k.toNat < 2 ^ 32) :
    (a + k).toNat = a.toNat + k.toNat := by
  rw [USize.toNat_add]
  rcases System.Platform.numBits_eq with h | h <;> rw [h] <;> omega

/-- Folds over the pairs of entries from the places `a` and `b` on. This is the innermost loop. -/
@[specialize] private def foldPairs {α} (step : α → Int32 → Int32 → α) (t : @& Rows n)
    (a b count : USize) (ha : a.toNat + count.toNat ≤ t.entries.size)
    (hb : b.toNat + count.toNat ≤ t.entries.size) (k : USize) (total : α) : α :=
  if h : k < count then
    have := USize.lt_iff_toNat_lt.1 h
    have := t.size_lt
    foldPairs step t a b count ha hb (k + 1) <| step total
      (t.entries.uget (a + k) (by rw [toNat_add] <;> omega))
      (t.entries.uget (b + k) (by rw [toNat_add] <;> omega))
  else total
termination_by count.toNat - k.toNat
decreasing_by rw [toNat_add] <;> simp only [USize.toNat_one] <;> omega

/-- `j`, rounded up to whole vectors. -/
@[inline] private def width (j : UInt32) : USize := (j + 15).toUSize / 16 * 16

private theorem toNat_width (t : Rows n) (hj : j.toNat < n) :
    j.toNat ≤ (width j).toNat ∧ (width j).toNat < j.toNat + 16 := by
  have := t.small
  simp only [width, UInt32.toNat_toUSize, UInt32.toNat_add, UInt32.reduceToNat, USize.toNat_div,
    USize.toNat_mul, USize.reduceToNat]
  rcases System.Platform.numBits_eq with h | h <;> rw [h] <;> omega

private theorem fits (t : Rows n) (hi : i.toNat < n) (hj : j.toNat ≤ i.toNat) :
    (place i 0).toNat = start i.toNat ∧ (place i 0).toNat + (width j).toNat ≤ t.entries.size := by
  have := t.toNat_width (j := j) (by omega)
  have first := t.toNat_place (j := 0) hi (by simp)
  have := t.small
  have last := t.toNat_place (j := j + 15) hi
  simp only [UInt32.toNat_add, UInt32.reduceToNat] at first last
  omega

/-- Folds over the pairs of entries of two rows, before column `j` and up to 15 further. -/
@[inline] private def fold {α} (step : α → Int32 → Int32 → α) (first : α) (t : Rows n)
    (i j : UInt32) (hi : i.toNat < n) (hj : j.toNat ≤ i.toNat) : α :=
  foldPairs step t (place i 0) (place j 0) (width j) (t.fits hi hj).2
    (t.fits (by omega) (Nat.le_refl _)).2 0 first

private theorem fold_induction {α} {step : α → Int32 → Int32 → α} {first hi hj}
    (stands : Nat → α → Int → Prop) (zeros : ∀ k, j.toNat ≤ k → t.row i.toNat k = 0)
    (zero : stands 0 first 0)
    (next : ∀ k total x a b, k < 2 ^ 16 → (i = j → b = a) → stands k total x →
      stands (k + 1) (step total a b) (x + a.toInt * b.toInt)) :
    stands (width j).toNat (fold step first t i j hi hj)
      (inner j.toNat (t.row i.toNat) (t.row j.toNat)) := by
  have wide := t.toNat_width (j := j) (by omega)
  have := t.fits hi hj
  have := t.fits (i := j) (by omega) (Nat.le_refl _)
  rw [← inner_shorten wide.1 fun k hk => by rw [zeros k hk, Int.zero_mul], fold]
  suffices ∀ ha hb k total, k.toNat ≤ (width j).toNat →
      stands k.toNat total (inner k.toNat (t.row i.toNat) (t.row j.toNat)) →
      stands (width j).toNat (foldPairs step t (place i 0) (place j 0) (width j) ha hb k total)
        (inner (width j).toNat (t.row i.toNat) (t.row j.toNat)) from
    this _ _ 0 first (by simp) (by simpa [inner] using zero)
  intro ha hb k total hk before
  fun_induction foldPairs step t (place i 0) (place j 0) (width j) ha hb k total with
  | case1 k total _ _ _ ih =>
    have succ : (k + 1).toNat = k.toNat + 1 := by
      rw [toNat_add] <;> simp only [USize.toNat_one] <;> omega
    refine ih (by omega) ?_
    rw [succ, get_eq (i := i.toNat) (j := k.toNat) _ (by omega) (by rw [toNat_add] <;> omega),
      get_eq (i := j.toNat) (j := k.toNat) _ (by omega) (by rw [toNat_add] <;> omega)]
    exact next _ _ _ _ _ (by have := t.small; omega) (fun same => by rw [same]) before
  | case2 k total done =>
    rw [USize.lt_iff_toNat_lt] at done
    exact (show k.toNat = (width j).toNat by omega) ▸ before

/-- The product of two rows, modulo 2^64, if row `i` has only zeros from column `j` on. -/
@[inline] def dot (t : Rows n) (i j : UInt32) (hi : i.toNat < n) (hj : j.toNat ≤ i.toNat) : Int64 :=
  fold (fun total a b => total + a.toInt64 * b.toInt64) 0 t i j hi hj

theorem dot_eq {hi hj} (zeros : ∀ k, j.toNat ≤ k → t.row i.toNat k = 0) :
    t.dot i j hi hj = .ofInt (inner j.toNat (t.row i.toNat) (t.row j.toNat)) :=
  fold_induction (fun _ total x => total = Int64.ofInt x) zeros rfl fun _ _ _ _ _ _ _ ih => by
    simp [ih, Int64.ofInt_add, Int64.ofInt_mul]

/-- The sum of the squares of a row that has only zeros from the diagonal on, or else 2^62 if it is
at least 2^61. A sum in units of 2^17 tells which, and cannot wrap around. -/
def norm (t : @& Rows n) (j : UInt32) (hj : j.toNat < n) : Nat :=
  let coarse := fold (fun total a _ => total + square a / 0x20000) 0 t j j hj (Nat.le_refl _)
  if coarse.toNat / 0x100000 < 0x1000000 then (t.dot j j hj (Nat.le_refl _)).toUInt64.toNat
  else 2 ^ 62

theorem norm_eq {hj} (zeros : ∀ k, j.toNat ≤ k → t.row j.toNat k = 0)
    (short : t.norm j hj < 2 ^ 62) : t.norm j hj = inner j.toNat (t.row j.toNat) (t.row j.toNat) := by
  have coarse := fold_induction (step := fun total a _ => total + square a / 0x20000) (first := 0)
    (hi := hj) (hj := Nat.le_refl _)
    (fun k total x => total.toNat ≤ 2 ^ 45 * k ∧ 0 ≤ x ∧ x ≤ 2 ^ 17 * (total.toNat + k)) zeros
    (by simp) fun _ _ _ a _ _ same ih => by
      have := square_eq a
      simp only [same rfl, UInt64.toNat_add, UInt64.toNat_div, UInt64.reduceToNat]
      omega
  have := t.toNat_width hj
  have := t.small
  simp only [norm, dot_eq zeros] at short ⊢
  split at short
  next small =>
    obtain ⟨exact, h⟩ := Int.eq_ofNat_of_zero_le coarse.2.1
    rw [if_pos small, h, Int64.ofInt_eq_ofNat, Int64.toUInt64_ofNat', UInt64.toNat_ofNat']
    omega
  next => omega

end Rows

end Queenside
