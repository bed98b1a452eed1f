import Queenside.Bound.Form
import Queenside.Bound.Row
import Queenside.Input.Program

/-!
A lower bound on `x' A x`. With any `H`, and `E = A - H H'`, it is `trace E - ∑ |E i j|`.

`H` is a Cholesky factor that is rounded down. Nothing is proved about how its entries are chosen,
only that `E` is computed exactly. An entry of `E` is right modulo 2^64, and it is too small to wrap
around, because the entries of `A` and the norms of the rows of `H` are below 2^62.
-/

namespace Queenside.Factor

/-- Rounded down, for a positive divisor. -/
@[inline] def quotient (a b : Int64) : Int64 :=
  let towardsZero := a / b
  towardsZero + ((a - towardsZero * b) >>> 63)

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

/-- Extends a row of `H` up to the diagonal, and adds that row of `E` to `error`. -/
@[specialize] def fillRow (entry : Nat → Int64) (above : @& Array Row) (row : Row) (error : Nat) :
    Option (Row × Nat) :=
  if more : row.size < above.size then
    let other := above[row.size]
    if h : row.size < other.size then
      let value := entry row.size
      let root := other[row.size].toInt64
      let rest := value - row.dot other (Nat.le_of_lt h)
      let exact := quotient rest root
      let next := exact.toInt32
      let remainder := rest - next.toInt64 * root
      if InRange value ∧ 0 ≤ remainder ∧ next.toInt64 = exact then
        fillRow entry above (row.push next) (error + natural remainder)
      else none
    else none
  else some (row, error)
termination_by above.size - row.size

/-- An entry of `E` before the diagonal. -/
private def residual (entry : Nat → Int64) (above : Array Row) (row : Row) (j : Nat) : Int :=
  (entry j).toInt - Row.inner (j + 1) row (above.getD j #[])

private theorem fillRow_spec {entry above row error row' error'} (short : above.size < 2 ^ 32)
    (h : fillRow entry above row error = some (row', error')) (size : row.size ≤ above.size)
    (ranges : ∀ j < row.size, InRange (entry j)) {start : Int}
    (total : error = start +
      sum row.size fun j => (Int64.ofInt (residual entry above row j)).toInt.natAbs) :
    row'.size = above.size ∧ (∀ j < row'.size, InRange (entry j)) ∧ error' = start +
      sum row'.size fun j => (Int64.ofInt (residual entry above row' j)).toInt.natAbs := by
  fun_induction fillRow entry above row error with
  | case1 row error more other longer value root rest exact next remainder passes ih =>
    refine ih h (by simp; omega) (fun j hj => ?_) ?_
    · by_cases old : j < row.size
      · exact ranges j old
      · exact (show j = row.size by simp at hj; omega) ▸ passes.1
    have last : Int64.ofInt (residual entry above (row.push next) row.size) = remainder := by
      rw [residual, show above.getD row.size #[] = other by simp [other, more], Row.inner, sum_succ,
        ← Row.inner, Row.inner_push (Nat.le_refl _), Row.get_push_size, Row.get_of_lt longer,
        ← Int.sub_sub]
      simp [remainder, rest, root, value, Row.dot_eq (a := row) (by omega), Int64.ofInt_sub,
        Int64.ofInt_mul]
    have positive : 0 ≤ remainder.toInt := Int64.le_iff_toInt_le.1 passes.2.1
    rw [Array.size_push, sum_succ, last, Int.natCast_add, total, Int.add_assoc]
    congr 2
    · exact sum_congr fun j hj => by simp only [residual, Row.inner_push hj]
    · rw [natural_eq positive]
      omega
  | case2 | case3 => contradiction
  | case4 => cases h; exact ⟨by omega, ranges, total⟩

/-- The first rows of `H`, with the trace of that corner of `E` and the sum below its diagonal. -/
structure Progress where
  rows : Array Row
  trace : Int
  error : Nat

/-- Adds a row to `H`. A row that needs no pivot gets 0 on the diagonal. -/
@[specialize] def addRow (entry : Nat → Int64) (needsPivot : Bool) (state : Progress) :
    Except Fault Progress :=
  match fillRow entry state.rows (.emptyWithCapacity (state.rows.size + 1)) state.error with
  | none => .error (.invalid "a leaf's factor is out of range")
  | some (row, error) =>
    let (diagonal, norm) := (entry state.rows.size, row.norm)
    let pivot := diagonal - .ofNat norm
    let root := if needsPivot then (squareRoot pivot).toInt32 else 0
    let fullNorm := norm + square root
    if natural (powerOfTwo 60) < norm then .error (.invalid "a leaf's factor is out of range")
    else if needsPivot ∧ pivot ≤ 0 then .error (.invalid "a leaf's matrix is not positive definite")
    else if InRange diagonal ∧ fullNorm < natural (powerOfTwo 62) then
      .ok ⟨state.rows.push (row.push root), state.trace + (diagonal - .ofNat fullNorm).toInt, error⟩
    else .error (.invalid "a leaf's matrix is out of range")

private structure Progress.Sound (state : Progress) (entry : Nat → Nat → Int64) (n : Nat)
    (x : Nat → Int) : Prop where
  rows : ∀ j < state.rows.size,
    (state.rows.getD j #[]).size = j + 1 ∧ Row.norm (state.rows.getD j #[]) < 2 ^ 62
  ranges : ∀ i < state.rows.size, ∀ j ≤ i, InRange (entry i j)
  bound : state.trace - 2 * state.error ≤ form state.rows.size
    (fun i j => (entry i j).toInt - Row.inner n (state.rows.getD i #[]) (state.rows.getD j #[])) x

private theorem toInt_sub_exact {entry : Int64} {product : Int} (range : InRange entry)
    (small : product.natAbs < 2 ^ 62) :
    (Int64.ofInt (entry.toInt - product)).toInt = entry.toInt - product := by
  have := range.natAbs_le
  exact Int64.toInt_ofInt_of_le (by omega) (by omega)

private theorem Progress.Sound.push {state : Progress} {entry n x row error root}
    (sound : state.Sound entry n x) (signs : Signs x) (more : state.rows.size < n)
    (short : n < 2 ^ 32)
    (filled : fillRow (entry state.rows.size) state.rows #[] state.error = some (row, error))
    (range : InRange (entry state.rows.size state.rows.size))
    (small : Row.norm (row.push root) < 2 ^ 62) :
    Sound ⟨state.rows.push (row.push root), state.trace +
      (entry state.rows.size state.rows.size - .ofNat (Row.norm (row.push root))).toInt, error⟩
      entry n x := by
  obtain ⟨size, ranges, total⟩ :=
    fillRow_spec (start := state.error) (by omega) filled (by simp) (by simp) (by simp)
  have old j (hj : j < state.rows.size) :
      (state.rows.push (row.push root)).getD j #[] = state.rows.getD j #[] := by
    simp [Array.getElem?_push, Nat.ne_of_lt hj]
  have new : (state.rows.push (row.push root)).getD state.rows.size #[] = row.push root := by simp
  have norm := Row.norm_eq (a := row.push root) (n := n) (by simp; omega)
  constructor <;> simp only [Array.size_push]
  · intro j hj
    by_cases before : j < state.rows.size
    · exact old j before ▸ sound.rows j before
    · rw [show j = state.rows.size by omega, new]
      exact ⟨by simp [size], small⟩
  · intro i hi j hj
    by_cases before : i < state.rows.size
    · exact sound.ranges i before j hj
    cases show i = state.rows.size by omega
    exact (Nat.lt_or_eq_of_le hj).elim (fun less => ranges j (by omega)) (· ▸ range)
  have diagonal := toInt_sub_exact (product := Row.norm (row.push root)) range (by omega)
  rw [Int64.ofInt_sub, Int64.ofInt_toInt, Int64.ofInt_eq_ofNat] at diagonal
  rw [size, sum_congr (g := fun j => ((entry state.rows.size j).toInt -
    Row.inner n (row.push root) ((state.rows.push (row.push root)).getD j #[])).natAbs)] at total
  · have beside := neg_sum_natAbs_le (n := state.rows.size) signs (fun j =>
      (entry state.rows.size j).toInt -
        Row.inner n (row.push root) ((state.rows.push (row.push root)).getD j #[])) state.rows.size
    have corner := sound.bound
    rw [form_succ, new, form_congr fun i hi j hj => by rw [old i hi, old j (by omega)]]
    omega
  intro j hj
  obtain ⟨otherSize, otherSmall⟩ := sound.rows j hj
  have otherNorm := Row.norm_eq (a := state.rows.getD j #[]) (n := n) (by omega)
  have product := Row.natAbs_inner_le n (row.push root) (state.rows.getD j #[])
  rw [old j hj, residual, ← Row.inner_push (entry := root) (by omega),
    ← Row.inner_shorten (n := n) (by omega) (by omega),
    toInt_sub_exact (ranges j (by omega)) (by omega)]

private theorem Progress.Sound.addRow {state state' : Progress} {entry n x needsPivot}
    (sound : state.Sound entry n x) (signs : Signs x) (more : state.rows.size < n)
    (short : n < 2 ^ 32) (h : addRow (entry state.rows.size) needsPivot state = .ok state') :
    state'.Sound entry n x ∧ state'.rows.size = state.rows.size + 1 := by
  unfold Factor.addRow at h
  split at h
  · contradiction
  rename_i filled
  simp only [← Row.norm_push] at h
  generalize (if needsPivot = true then _ else _ : Int32) = root at h
  iterate 3 split at h <;> try contradiction
  rename_i passes
  cases h
  exact ⟨sound.push signs more short filled passes.1 passes.2, by simp⟩

@[specialize] def addRows (entry : Nat → Nat → Int64) (needsPivot : Nat → Bool) :
    Nat → Progress → Except Fault Progress
  | 0, state => .ok state
  | count + 1, state =>
    let i := state.rows.size
    match addRow (fun j => entry i j) (needsPivot i) state with
    | .ok state => addRows entry needsPivot count state
    | .error fault => .error fault

private theorem Progress.Sound.addRows {state state' : Progress} {entry n x needsPivot count}
    (sound : state.Sound entry n x) (signs : Signs x) (size : state.rows.size + count = n)
    (short : n < 2 ^ 32) (h : addRows entry needsPivot count state = .ok state') :
    state'.Sound entry n x ∧ state'.rows.size = n := by
  fun_induction Factor.addRows entry needsPivot count state with
  | case1 => cases h; exact ⟨sound, size⟩
  | case2 _ _ _ _ added ih =>
    obtain ⟨sound, grown⟩ := sound.addRow signs (by omega) short added
    exact ih sound (by omega) h
  | case3 => contradiction

/-- A lower bound on the form of the `n` x `n` matrix with these entries. -/
@[inline] def leastValue (n : Nat) (entry : Nat → Nat → Int64) (needsPivot : Nat → Bool) :
    Except Fault Int :=
  if n < 2 ^ 32 then
    (addRows entry needsPivot n ⟨.emptyWithCapacity n, 0, 0⟩).map fun state =>
      state.trace - 2 * state.error
  else .error (.invalid "a leaf's matrix is too large")

theorem leastValue_le {n entry needsPivot least x} (h : leastValue n entry needsPivot = .ok least)
    (signs : Signs x) :
    least ≤ form n (fun i j => (entry i j).toInt) x ∧ ∀ i < n, ∀ j ≤ i, InRange (entry i j) := by
  unfold leastValue Except.map at h
  iterate 2 split at h <;> try contradiction
  rename_i short _ state added
  cases h
  obtain ⟨sound, size⟩ := Progress.Sound.addRows (n := n) (x := x)
    ⟨by simp, by simp, by simp [form]⟩ signs (by simp) short added
  have gram := form_gram_nonneg (n := n) signs n fun i => Row.get (state.rows.getD i #[])
  have both := Int.add_le_add (size ▸ sound.bound) gram
  refine ⟨?_, size ▸ sound.ranges⟩
  simpa only [← form_add, Row.inner, Int.sub_add_cancel, Int.add_zero] using both

end Queenside.Factor
