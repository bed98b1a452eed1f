/-!
The greatest value of a quadratic in up to four signs, in 64 bits and without a loop.

`k` is the constant, `a` to `d` are the coefficients of the signs, and `ab` that of a product.
-/

namespace Queenside

/-- The 64-bit number stands for this integer, which is at most `limit` in size. -/
def Represents (machine : Int64) (value : Int) (limit : Nat) : Prop :=
  machine.toInt = value ∧ value.natAbs ≤ limit

namespace Represents

variable {a b : Int64} {x y : Int} {l m : Nat}

theorem mono (h : Represents a x l) (le : l ≤ m := by decide) : Represents a x m :=
  ⟨h.1, Nat.le_trans h.2 le⟩

theorem ofInt (h : x.natAbs ≤ l) (small : l < 2 ^ 63 := by decide) : Represents (.ofInt x) x l :=
  ⟨Int64.toInt_ofInt_of_le (by omega) (by omega), h⟩

theorem add (ha : Represents a x l) (hb : Represents b y m) (small : l + m < 2 ^ 63 := by decide) :
    Represents (a + b) (x + y) (l + m) := by
  have := ofInt (x := x + y) (l := l + m) (by have := ha.2; have := hb.2; omega) small
  rwa [Int64.ofInt_add, ← ha.1, ← hb.1, Int64.ofInt_toInt, Int64.ofInt_toInt, ha.1, hb.1] at this

theorem sub (ha : Represents a x l) (hb : Represents b y m) (small : l + m < 2 ^ 63 := by decide) :
    Represents (a - b) (x - y) (l + m) := by
  have := ofInt (x := x - y) (l := l + m) (by have := ha.2; have := hb.2; omega) small
  rwa [Int64.ofInt_sub, ← ha.1, ← hb.1, Int64.ofInt_toInt, Int64.ofInt_toInt, ha.1, hb.1] at this

theorem ofInt16 (a : Int16) : Represents a.toInt64 a.toInt (2 ^ 15) :=
  ⟨by simp, by have := a.le_toInt; have := a.toInt_lt; omega⟩

end Represents

/-- Written without a branch, which no processor could predict. -/
@[inline] def greater (a b : Int64) : Int64 := b + (a - b) * (decide (b < a)).toInt64

theorem toInt_greater (a b : Int64) : (greater a b).toInt = max a.toInt b.toInt := by
  by_cases h : b < a <;> simp only [greater, h] <;> rw [Int64.lt_iff_toInt_lt] at h
  · rw [show b + (a - b) * (decide True).toInt64 = a by
      simp [Bool.toInt64, Int64.add_comm b]]
    omega
  · rw [show b + (a - b) * (decide False).toInt64 = b by simp [Bool.toInt64]]
    omega

@[inline] def peak1 (k a : Int64) : Int64 := greater (k + a) (k - a)

@[inline] def peak2 (k a b ab : Int64) : Int64 :=
  greater (peak1 (k + b) (a + ab)) (peak1 (k - b) (a - ab))

@[inline] def peak3 (k a b ab c ac bc : Int64) : Int64 :=
  greater (peak2 (k + c) (a + ac) (b + bc) ab) (peak2 (k - c) (a - ac) (b - bc) ab)

@[inline] def peak4 (k a b ab c ac bc d ad bd cd : Int64) : Int64 :=
  greater (peak3 (k + d) (a + ad) (b + bd) ab (c + cd) ac bc)
    (peak3 (k - d) (a - ad) (b - bd) ab (c - cd) ac bc)

variable {K A B AB C AC BC D AD BD CD : Int64} {k a b ab c ac bc d ad bd cd s t u v : Int}

theorem le_peak1 (hk : Represents K k (2 ^ 18)) (ha : Represents A a (2 ^ 18))
    (hs : s = 1 ∨ s = -1) : k + a * s ≤ (peak1 K A).toInt := by
  rw [peak1, toInt_greater, (hk.add ha).1, (hk.sub ha).1]
  rcases hs with rfl | rfl <;> omega

theorem le_peak2 (hk : Represents K k (2 ^ 17)) (ha : Represents A a (2 ^ 17))
    (hb : Represents B b (2 ^ 17)) (hab : Represents AB ab (2 ^ 17))
    (hs : s = 1 ∨ s = -1) (ht : t = 1 ∨ t = -1) :
    k + a * s + b * t + ab * s * t ≤ (peak2 K A B AB).toInt := by
  have plus := le_peak1 (hk.add hb) (ha.add hab) hs
  have minus := le_peak1 (hk.sub hb) (ha.sub hab) hs
  simp only [Int.add_mul, Int.sub_mul] at plus minus
  rw [peak2, toInt_greater]
  rcases ht with rfl | rfl <;> omega

theorem le_peak3 (hk : Represents K k (2 ^ 16)) (ha : Represents A a (2 ^ 16))
    (hb : Represents B b (2 ^ 16)) (hab : Represents AB ab (2 ^ 16)) (hc : Represents C c (2 ^ 16))
    (hac : Represents AC ac (2 ^ 16)) (hbc : Represents BC bc (2 ^ 16))
    (hs : s = 1 ∨ s = -1) (ht : t = 1 ∨ t = -1) (hu : u = 1 ∨ u = -1) :
    k + a * s + b * t + ab * s * t + c * u + ac * s * u + bc * t * u ≤
      (peak3 K A B AB C AC BC).toInt := by
  have plus := le_peak2 (hk.add hc) (ha.add hac) (hb.add hbc) hab.mono hs ht
  have minus := le_peak2 (hk.sub hc) (ha.sub hac) (hb.sub hbc) hab.mono hs ht
  simp only [Int.add_mul, Int.sub_mul] at plus minus
  rw [peak3, toInt_greater]
  rcases hu with rfl | rfl <;> omega

theorem le_peak4 (hk : Represents K k (2 ^ 15)) (ha : Represents A a (2 ^ 15))
    (hb : Represents B b (2 ^ 15)) (hab : Represents AB ab (2 ^ 15)) (hc : Represents C c (2 ^ 15))
    (hac : Represents AC ac (2 ^ 15)) (hbc : Represents BC bc (2 ^ 15))
    (hd : Represents D d (2 ^ 15)) (had : Represents AD ad (2 ^ 15))
    (hbd : Represents BD bd (2 ^ 15)) (hcd : Represents CD cd (2 ^ 15))
    (hs : s = 1 ∨ s = -1) (ht : t = 1 ∨ t = -1) (hu : u = 1 ∨ u = -1) (hv : v = 1 ∨ v = -1) :
    k + a * s + b * t + ab * s * t + c * u + ac * s * u + bc * t * u +
      d * v + ad * s * v + bd * t * v + cd * u * v ≤ (peak4 K A B AB C AC BC D AD BD CD).toInt := by
  have plus := le_peak3 (hk.add hd) (ha.add had) (hb.add hbd) hab.mono (hc.add hcd) hac.mono
    hbc.mono hs ht hu
  have minus := le_peak3 (hk.sub hd) (ha.sub had) (hb.sub hbd) hab.mono (hc.sub hcd) hac.mono
    hbc.mono hs ht hu
  simp only [Int.add_mul, Int.sub_mul] at plus minus
  rw [peak4, toInt_greater]
  rcases hv with rfl | rfl <;> omega

end Queenside
