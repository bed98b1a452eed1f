import Queenside.Sum

/-! Rows of a factor, and their products in 64 bits. -/

namespace Queenside

/-- Lean keeps numbers of 32 bits inside the array, and those of 64 bits behind pointers. -/
abbrev Row := Array Int32

/-- The value of a number that is not negative, found without a branch. -/
@[inline] def natural (a : Int64) : Nat := a.toUInt64.toNat

theorem natural_eq {a : Int64} (h : 0 ≤ a.toInt) : natural a = a.toInt := by
  rw [natural, Int64.toNat_toUInt64_of_le (Int64.le_iff_toInt_le.2 h)]
  exact Int.toNat_of_nonneg h

@[inline] def square (a : Int32) : Nat := natural (a.toInt64 * a.toInt64)

theorem square_eq (a : Int32) : square a = a.toInt * a.toInt := by
  have size : a.toInt.natAbs ≤ 2 ^ 31 := by have := a.le_toInt; have := a.toInt_lt; omega
  have := Nat.mul_le_mul size size
  have := Int.natAbs_mul_self (a := a.toInt)
  have exact : (a.toInt64 * a.toInt64).toInt = a.toInt * a.toInt := by
    rw [← Int64.toInt_ofInt_of_le (n := a.toInt * a.toInt) (by omega) (by omega)]
    simp only [Int64.ofInt_mul, Int64.ofInt_int32ToInt]
  rw [square, natural_eq (by omega), exact]

namespace Row

/-- A row goes on with zeros. -/
def get (row : Row) (k : Nat) : Int := (row.getD k 0).toInt

def inner (n : Nat) (a b : Row) : Int := sum n fun k => a.get k * b.get k

variable {a b : Row} {n k : Nat}

theorem get_of_lt (h : k < a.size) : a.get k = a[k].toInt := by simp [get, h]

theorem get_of_size_le (h : a.size ≤ k) : a.get k = 0 := by simp [get, h]

theorem get_push_of_lt {entry : Int32} (h : k < a.size) : get (a.push entry) k = a.get k := by
  simp [get, Array.getElem?_push, Nat.ne_of_lt h]

theorem get_push_size {entry : Int32} : get (a.push entry) a.size = entry.toInt := by simp [get]

theorem inner_push {entry : Int32} (h : n ≤ a.size) : inner n (a.push entry) b = inner n a b :=
  sum_congr fun _ hk => by rw [get_push_of_lt (by omega)]

theorem inner_shorten (hk : k ≤ n) (h : b.size ≤ k) : inner n a b = inner k a b :=
  sum_shorten hk fun _ hi => by rw [get_of_size_le (a := b) (by omega), Int.mul_zero]

/-- The products of two short rows are small. -/
theorem natAbs_inner_le (n : Nat) (a b : Row) :
    2 * (inner n a b).natAbs ≤ inner n a a + inner n b b := by
  induction n with
  | zero => simp [inner]
  | succ n ih =>
    have plus := mul_self_nonneg (a.get n + b.get n)
    have minus := mul_self_nonneg (a.get n - b.get n)
    simp only [Int.add_mul, Int.mul_add, Int.sub_mul, Int.mul_sub, Int.mul_comm (b.get n) (a.get n)]
      at plus minus
    simp only [inner, sum_succ] at ih ⊢
    omega

private theorem toNat_succ {k n : USize} (h : k < n) : (k + 1).toNat = k.toNat + 1 := by
  have := USize.lt_iff_toNat_lt.1 h
  have := n.toNat_lt_two_pow_numBits
  rw [USize.toNat_add, USize.toNat_one, Nat.mod_eq_of_lt (by omega)]

/-- The checker's innermost loop. -/
private def dotFrom (a b : @& Row) (n : USize) (ha : n.toNat ≤ a.size) (hb : n.toNat ≤ b.size)
    (k : USize) (total : Int64) : Int64 :=
  if h : k < n then
    have := USize.lt_iff_toNat_lt.1 h
    dotFrom a b n ha hb (k + 1)
      (total + (a.uget k (by omega)).toInt64 * (b.uget k (by omega)).toInt64)
  else total
termination_by n.toNat - k.toNat
decreasing_by rw [toNat_succ h]; omega

private theorem dotFrom_eq {n k : USize} {ha hb total} (hk : k.toNat ≤ n.toNat)
    (h : total = .ofInt (inner k.toNat a b)) :
    dotFrom a b n ha hb k total = .ofInt (inner n.toNat a b) := by
  fun_induction dotFrom a b n ha hb k total with
  | case1 k total less _ ih =>
    refine ih (by rw [toNat_succ less]; omega) ?_
    rw [toNat_succ less, inner, sum_succ, get_of_lt (by omega), get_of_lt (by omega), h]
    simp [inner, Int64.ofInt_add, Int64.ofInt_mul, Array.uget]
  | case2 k total done =>
    rw [USize.lt_iff_toNat_lt] at done
    rw [h, show k.toNat = n.toNat by omega]

/-- The product of `a` with the start of `b`, modulo 2^64. -/
@[inline] def dot (a b : Row) (h : a.size ≤ b.size) : Int64 :=
  have fits : (USize.ofNat a.size).toNat ≤ a.size := Nat.mod_le ..
  dotFrom a b (.ofNat a.size) fits (Nat.le_trans fits h) 0 0

theorem dot_eq {h} (short : a.size < 2 ^ 32) : dot a b h = .ofInt (inner a.size a b) := by
  refine (dotFrom_eq (by simp) (by simp [inner])).trans ?_
  rw [USize.toNat_ofNat_of_lt_32 short]

/-- The sum of the squares, exactly. -/
def norm (row : @& Row) : Nat :=
  row.foldl (fun total entry => total + square entry) 0

theorem norm_push {entry : Int32} :
    norm (a.push entry) = a.norm + square entry := by
  simp [norm]

theorem norm_eq (h : a.size ≤ n) : a.norm = inner n a a := by
  rw [inner_shorten h (Nat.le_refl _)]
  refine Array.foldl_induction (fun k (total : Nat) => total = inner k a a) rfl fun k total ih => ?_
  rw [Int.natCast_add, square_eq, ih, inner, inner, sum_succ, get_of_lt k.isLt]
  rfl

end Row

end Queenside
