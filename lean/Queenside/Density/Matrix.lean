import Queenside.Bound.Slots
import Queenside.Density.Lines

/-!
An inequality's polynomial as a matrix over the slots of a bound leaf, with no rounding.

Each statistic is a linear form in the slots, and so is the constant 1, for which `none` stands.
-/

namespace Queenside.Density

/-- The coefficient and the two factors of each monomial. -/
def Polynomial.terms (p : Polynomial) : List (Int × Option Family × Option Family) :=
  [(p.constant, none, none),
    (p.straight, none, some .row), (p.straight, none, some .column),
    (p.diagonal, none, some .diagonal), (p.diagonal, none, some .antidiagonal),
    (p.twoStraights, some .row, some .column),
    (p.straightDiagonal, some .row, some .diagonal),
    (p.straightDiagonal, some .row, some .antidiagonal),
    (p.straightDiagonal, some .column, some .diagonal),
    (p.straightDiagonal, some .column, some .antidiagonal),
    (p.twoDiagonals, some .diagonal, some .antidiagonal)]

/-- No monomial exceeds 2^52 on any tile, so the matrix fits in 64 bits. -/
def Polynomial.Small (p : Polynomial) (t : Tiling) : Prop :=
  ∀ term ∈ p.terms, term.1.natAbs *
    ((term.2.1.elim 1 t.reach).natAbs * (term.2.2.elim 1 t.reach).natAbs) ≤ 2 ^ 52

instance (p : Polynomial) (t : Tiling) : Decidable (p.Small t) := List.decidableBAll ..

/-- An entry of the matrix, where `u` and `v` are the weights of its two slots in each factor. -/
def entry (u v : Option Family → Int) : List (Int × Option Family × Option Family) → Int
  | [] => 0
  | (c, f, g) :: terms => c * (u f * v g) + c * (v f * u g) + entry u v terms

private theorem sum_entry (n : Nat) (weights : Nat → Option Family → Int) (x : Nat → Int)
    (terms : List (Int × Option Family × Option Family)) :
    sum n (fun i => sum n fun j => entry (weights i) (weights j) terms * x i * x j) =
      entry (fun f => sum n fun i => weights i f * x i)
        (fun f => sum n fun i => weights i f * x i) terms := by
  induction terms with
  | nil => simp [entry]
  | cons term terms ih =>
    obtain ⟨c, f, g⟩ := term
    rw [entry, ← ih]
    conv => rhs; lhs; rhs; rhs; rw [Int.mul_comm]
    rw [sum_mul_sum, sum_mul_sum]
    simp only [← sum_mul_left, ← sum_add, entry]
    clear ih
    exact sum_congr fun i _ => sum_congr fun j _ => by grind only

private theorem entry_comm (u v : Option Family → Int) (terms) :
    entry u v terms = entry v u terms := by
  induction terms with
  | nil => rfl
  | cons term terms ih => simp only [entry, ih, Int.add_comm (term.1 * (u _ * _))]

private theorem natAbs_entry_le {u v reach : Option Family → Int} {limit : Nat} {terms}
    (hu : ∀ f, (u f).natAbs ≤ (reach f).natAbs) (hv : ∀ f, (v f).natAbs ≤ (reach f).natAbs)
    (small : ∀ term ∈ terms,
      Int.natAbs term.1 * ((reach term.2.1).natAbs * (reach term.2.2).natAbs) ≤ limit) :
    (entry u v terms).natAbs ≤ terms.length * (2 * limit) := by
  induction terms with
  | nil => simp [entry]
  | cons term terms ih =>
    obtain ⟨c, f, g⟩ := term
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 small
    have one := Nat.le_trans (Nat.mul_le_mul_left c.natAbs (Nat.mul_le_mul (hu f) (hv g))) first
    have other := Nat.le_trans (Nat.mul_le_mul_left c.natAbs (Nat.mul_le_mul (hv f) (hu g))) first
    simp only [← Int.natAbs_mul] at one other
    have := ih rest
    rw [entry, List.length_cons, Nat.succ_mul]
    omega

/-- A polynomial's coefficients, in 64 bits. -/
structure MachinePolynomial where
  (constant straight diagonal twoStraights straightDiagonal twoDiagonals : Int64)

def Polynomial.toMachine (p : Polynomial) : MachinePolynomial :=
  ⟨.ofInt p.constant, .ofInt p.straight, .ofInt p.diagonal, .ofInt p.twoStraights,
    .ofInt p.straightDiagonal, .ofInt p.twoDiagonals⟩

/-- A slot's weight in each factor, in 64 bits. -/
structure MachineWeights where
  (one row column diagonal antidiagonal : Int64)
  deriving Inhabited

@[inline] def MachineWeights.of (u : Option Family → Int) : MachineWeights :=
  ⟨.ofInt (u none), .ofInt (u (some .row)), .ofInt (u (some .column)), .ofInt (u (some .diagonal)),
    .ofInt (u (some .antidiagonal))⟩

/-- `entry`, modulo 2^64. -/
def MachinePolynomial.entry (p : @& MachinePolynomial) (u v : @& MachineWeights) : Int64 :=
  let half (u v : MachineWeights) :=
    u.one * (p.constant * v.one + p.straight * (v.row + v.column) +
      p.diagonal * (v.diagonal + v.antidiagonal)) + p.twoStraights * u.row * v.column +
    p.straightDiagonal * (u.row + u.column) * (v.diagonal + v.antidiagonal) +
    p.twoDiagonals * u.diagonal * v.antidiagonal
  half u v + half v u

private theorem toMachine_entry (p : Polynomial) (u v : Option Family → Int) :
    p.toMachine.entry (.of u) (.of v) = .ofInt (entry u v p.terms) := by
  simp only [Polynomial.terms, entry, Int.add_zero, Int64.ofInt_add, Int64.ofInt_mul,
    MachinePolynomial.entry, Polynomial.toMachine, MachineWeights.of]
  grind only

variable {labels : Labels} (t : Tiling) (slots : Slots labels)

/-- The weight of each slot in the first `count` terms of a family's statistic. -/
def slotWeights (f : Family) : (count : Nat) → Array Int
  | 0 => .replicate (slots.last + 1) 0
  | k + 1 =>
    let line := f.start t.side + k
    match labels.get line with
    | some colour => (slotWeights f k).modify slots.last (· + t.weight f k * colour.sign)
    | none => (slotWeights f k).modify (slots.slot line) (· + t.weight f k)

private theorem size_slotWeights (f : Family) (count : Nat) :
    (slotWeights t slots f count).size = slots.last + 1 := by
  fun_induction slotWeights t slots f count <;> simp [*]

private theorem getD_modify {array : Array Int} {i k : Nat} {c : Int} (h : i < array.size) :
    (array.modify k (· + c)).getD i 0 = array.getD i 0 + if i = k then c else 0 := by
  rw [← Array.getElem_eq_getD (h := by simpa using h), ← Array.getElem_eq_getD (h := h),
    Array.getElem_modify]
  omega

private theorem sum_modify {array : Array Int} {n k : Nat} {c : Int} {x : Nat → Int}
    (size : array.size = n) (h : k < n) :
    sum n (fun i => (array.modify k (· + c)).getD i 0 * x i) =
      sum n (fun i => array.getD i 0 * x i) + c * x k := by
  rw [← sum_single (f := fun i => c * x i) h, ← sum_add]
  refine sum_congr fun i hi => ?_
  rw [getD_modify (size ▸ hi), Int.add_mul]
  split <;> simp

private theorem sum_slotWeights {z : Labelling} (agrees : Agrees z labels) {f : Family}
    {count : Nat} (exist : f.start t.side + count ≤ labels.size) :
    sum (slots.last + 1) (fun i => (slotWeights t slots f count).getD i 0 * slots.point z i) =
      sum count fun k => t.weight f k * (colouringOf t.side z f k).sign := by
  fun_induction slotWeights t slots f count with
  | case1 => exact (sum_congr (g := fun _ => 0) fun i h => by simp [h]).trans (by simp)
  | case2 k line colour label ih =>
    rw [sum_modify (size_slotWeights ..) (Nat.lt_succ_self _), ih (by omega), slots.point_last,
      Int.mul_one, ← agrees line colour label]
    rfl
  | case3 k line label ih =>
    have free : labels.isFree line := Labels.isFree_iff.2 ⟨exist, label⟩
    rw [sum_modify (size_slotWeights ..) (Nat.lt_succ_of_lt (slots.slot_lt free)), ih (by omega),
      slots.point_slot free]
    rfl

private theorem natAbs_slotWeights_le {f : Family} {count i : Nat} (h : i < slots.last + 1) :
    ((slotWeights t slots f count).getD i 0).natAbs ≤ sum count fun k => t.weight f k := by
  fun_induction slotWeights t slots f count with
  | case1 => simp [h]
  | case2 k line colour label ih =>
    rw [getD_modify (by rwa [size_slotWeights]), sum_succ]
    rcases colour.sign_cases with sign | sign <;> rw [sign] <;> omega
  | case3 k line label ih =>
    rw [getD_modify (by rwa [size_slotWeights]), sum_succ]
    omega

/-- The weights of a slot in the constant and in the four statistics. -/
private def factorWeights (i : Nat) : Option Family → Int
  | none => if i = slots.last then 1 else 0
  | some f => (slotWeights t slots f (f.lineCount t.side)).getD i 0

/-- `factorWeights` for all the slots. -/
def weightTable : Array MachineWeights :=
  let weights (f : Family) := slotWeights t slots f (f.lineCount t.side)
  let rows := weights .row
  let columns := weights .column
  let diagonals := weights .diagonal
  let antidiagonals := weights .antidiagonal
  (Array.range (slots.last + 1)).map fun i => .of fun
    | none => if i = slots.last then 1 else 0
    | some .row => rows.getD i 0
    | some .column => columns.getD i 0
    | some .diagonal => diagonals.getD i 0
    | some .antidiagonal => antidiagonals.getD i 0

private theorem toInt_entry {p : Polynomial} (small : p.Small t) {i j : Nat}
    (hi : i < slots.last + 1) (hj : j < slots.last + 1) :
    (p.toMachine.entry (weightTable t slots)[i]! (weightTable t slots)[j]!).toInt =
      entry (factorWeights t slots i) (factorWeights t slots j) p.terms := by
  have table {i} (h : i < slots.last + 1) :
      (weightTable t slots)[i]! = .of (factorWeights t slots i) := by
    simp [weightTable, h, MachineWeights.of, factorWeights]
  have within {i} (h : i < slots.last + 1) :
      ∀ f, (factorWeights t slots i f).natAbs ≤ (f.elim 1 t.reach).natAbs
    | none => by simp only [factorWeights]; split <;> simp
    | some f => by
      have := natAbs_slotWeights_le t slots (f := f) (count := f.lineCount t.side) h
      have := t.statistics_eq (fun _ _ => .white) f
      simp only [Tiling.statistics, Colour.sign, Int.mul_one] at this
      simp only [factorWeights, Option.elim_some, Tiling.reach]
      omega
  have size := natAbs_entry_le (within hi) (within hj) small
  rw [show p.terms.length = 11 from rfl] at size
  rw [table hi, table hj, toMachine_entry, Int64.toInt_ofInt_of_le (by omega) (by omega)]

/-- The form of the matrix is twice the polynomial. -/
theorem form_entry {p : Polynomial} (small : p.Small t) {z : Labelling} (agrees : Agrees z labels)
    (size : 6 * t.side - 2 ≤ labels.size) :
    form (slots.last + 1)
      (fun i j => (p.toMachine.entry (weightTable t slots)[i]! (weightTable t slots)[j]!).toInt)
      (slots.point z) = 2 * p.eval 1 (t.statistics (colouringOf t.side z)) := by
  have factors :
      (fun f => sum (slots.last + 1) fun i => factorWeights t slots i f * slots.point z i) =
      fun f => f.elim 1 (t.statistics (colouringOf t.side z)) := funext fun
    | none => by
      rw [Option.elim_none, ← slots.point_last (z := z),
        ← sum_single (f := slots.point z) (Nat.lt_succ_self _)]
      exact sum_congr fun i _ => by simp only [factorWeights]; split <;> simp
    | some f => (sum_slotWeights t slots agrees <| by
        cases f <;> simp only [Family.start, Family.lineCount] <;> omega).trans
      (t.statistics_eq ..).symm
  rw [form_congr fun i hi j hj => toInt_entry t slots small hi (by omega),
    form_eq slots.point_signs fun _ _ => entry_comm .., sum_entry, factors]
  simp only [Polynomial.terms, entry, Polynomial.eval, Option.elim_none, Option.elim_some]
  clear factors
  grind only

end Queenside.Density
