/-!
The lower triangle of a matrix, in one array.

Running code counts rows and columns in machine words, as each use of a `Nat` tests its size.
-/

namespace Queenside

/-- Row `i` has `i + 16` places, so that a product of rows can take whole vectors. -/
def Triangle.start (i : Nat) : Nat := i * (i + 31) / 2

structure Triangle (α : Type) (n : Nat) where
  entries : Array α
  size_eq : entries.size = Triangle.start n
  small : n < 2 ^ 15

namespace Triangle

variable {α : Type} {n : Nat} {t : Triangle α n} {i j : UInt32}

private theorem start_le {i : Nat} (h : i < n) : start i + i + 16 ≤ start n := by
  have := Nat.mul_le_mul h (Nat.add_le_add_right h 31)
  have : (i + 1) * (i + 1 + 31) = i * (i + 31) + 2 * i + 32 := by grind
  simp only [start, Nat.succ_eq_add_one] at *
  omega

theorem size_lt (t : Triangle α n) : t.entries.size < 2 ^ 30 := by
  have := start_le t.small
  have : start (2 ^ 15) < 2 ^ 30 := by decide
  have := t.size_eq
  omega

theorem toNat_succ (t : Triangle α n) (hi : i.toNat < n) : (i + 1).toNat = i.toNat + 1 := by
  have := t.small
  rw [UInt32.toNat_add, UInt32.toNat_one]
  omega

theorem toNat_ofNat (t : Triangle α n) {i : Nat} (hi : i ≤ n) : (UInt32.ofNat i).toNat = i :=
  UInt32.toNat_ofNat_of_lt' (Nat.lt_of_le_of_lt hi (Nat.lt_trans t.small (by decide)))

theorem lt_iff (t : Triangle α n) : i < .ofNat n ↔ i.toNat < n := by
  rw [UInt32.lt_iff_toNat_lt, t.toNat_ofNat (Nat.le_refl n)]

@[inline] def place (i j : UInt32) : USize := (i * (i + 31) / 2 + j).toUSize

theorem toNat_place (t : Triangle α n) (hi : i.toNat < n) (hj : j.toNat < i.toNat + 16) :
    (place i j).toNat = start i.toNat + j.toNat ∧ (place i j).toNat < t.entries.size := by
  have := start_le hi
  have := t.size_eq
  have := t.size_lt
  simp only [place, start, UInt32.toNat_toUSize, UInt32.toNat_add, UInt32.toNat_div,
    UInt32.toNat_mul, UInt32.reduceToNat, Nat.mul_mod_mod] at *
  omega

@[inline] def read (t : Triangle α n) (i j : UInt32) (hi : i.toNat < n) (hj : j.toNat ≤ i.toNat) :
    α :=
  t.entries.uget (place i j) (t.toNat_place hi (by omega)).2

@[inline] def write (t : Triangle α n) (i j : UInt32) (entry : α) (hi : i.toNat < n)
    (hj : j.toNat ≤ i.toNat) : Triangle α n :=
  ⟨t.entries.uset (place i j) entry (t.toNat_place hi (by omega)).2, by simp [t.size_eq], t.small⟩

variable [OfNat α 0]

@[inline] def zero (small : n < 2 ^ 15) : Triangle α n := ⟨.replicate (start n) 0, by simp, small⟩

/-- An entry, for the proofs. -/
def get (t : Triangle α n) (i j : Nat) : α :=
  if j < i + 16 then t.entries.getD (start i + j) 0 else 0

@[simp] theorem get_zero {small : n < 2 ^ 15} {i j} : (zero small : Triangle α n).get i j = 0 := by
  simp only [get, zero, Array.getD_eq_getD_getElem?, Array.getElem?_replicate]
  grind

theorem get_eq {i j : Nat} {place : USize} (inside : place.toNat < t.entries.size) (hj : j < i + 16)
    (h : place.toNat = start i + j) : t.entries.uget place inside = t.get i j := by
  rw [get, if_pos hj, ← h, Array.getD, dif_pos inside]
  rfl

theorem read_eq {hi hj} : t.read i j hi hj = t.get i.toNat j.toNat :=
  get_eq _ (by omega) (t.toNat_place hi (by omega)).1

theorem get_write {entry hi hj a b} :
    (t.write i j entry hi hj).get a b = if a = i.toNat ∧ b = j.toNat then entry else t.get a b := by
  have := t.toNat_place (j := j) hi (by omega)
  have := @start_le a i.toNat
  have := @start_le i.toNat a
  simp only [get, write, Array.uset_eq_set, Array.getD_eq_getD_getElem?, Array.getElem?_set]
  grind

end Triangle

end Queenside
