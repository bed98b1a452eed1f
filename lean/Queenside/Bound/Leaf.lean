import Queenside.Bound.Eliminate
import Queenside.Bound.Factor
import Queenside.Bound.Squares

/-!
A bound leaf: an upper bound on a weighted sum of the two armies, over all labellings of a cube.

The leaf's numbers make a quadratic that is at most minus that sum, and `Factor` bounds the
quadratic from below. The sums of the maxima and of the lines' numbers are its constant term.
-/

namespace Queenside

structure Bound where
  /-- White's weight, out of 2^14. Black has the rest. -/
  weight : Int
  lineNumbers : Array Int
  /-- The low and high bytes of the squares' numbers. -/
  low : ByteArray
  high : ByteArray

namespace Bound

variable {labels : Labels}

/-- The sum of `y * (z^2 - 1)` over the first `count` free lines, which is zero. -/
def lineTerms (numbers : @& Array Int) (last : Nat) (small : last + 1 < 2 ^ 15) :
    (count : Nat) → Quadratic (last + 1)
  | 0 => .zero small
  | i + 1 =>
    lineTerms numbers last small i |>.add (.ofNat i) (.ofNat i) (numbers.getD i 0)
      |>.add (.ofNat last) (.ofNat last) (-numbers.getD i 0)

private theorem value_lineTerms {numbers last small count x} (signs : Signs x) (h : count ≤ last) :
    (lineTerms numbers last small count).value x = 0 := by
  induction count with
  | zero => simp [lineTerms]
  | succ i ih =>
    rw [lineTerms, Quadratic.value_add (by omega) (by omega),
      Quadratic.value_add (by omega) (by omega), ih (by omega)]
    simp only [Int.mul_assoc, signs.mul_self]
    omega

def quadratic (bound : @& Bound) (cells : @& Array Cell) (slots : @& Slots labels)
    (groups : @& List Group) : Except Fault (Quadratic (slots.last + 1)) :=
  if ¬ (0 ≤ bound.weight ∧ bound.weight ≤ 2 ^ 14) then
    .error (.invalid "a leaf's weight is not between 0 and 1")
  else if bound.lineNumbers.any fun y => y < -0x100000 ∨ 0x100000 < y then
    .error (.invalid "a leaf has a number out of range")
  else if bound.lineNumbers.size ≠ slots.last then
    .error (.invalid "a leaf must number each free line")
  else if small : slots.last + 1 < 2 ^ 15 then
    match Squares.subtract (.ofNat slots.last) ((Array.range labels.size).map (.of slots))
      (.ofInt bound.weight) (.ofInt (2 ^ 14 - bound.weight)) bound.low bound.high cells 0 0
      (lineTerms bound.lineNumbers slots.last small slots.last) with
    | some q => .ok (groups.foldl (Quadratic.eliminate slots) q)
    | none => .error (.invalid "a leaf has the wrong count of numbers for its squares")
  else .error (.invalid "a leaf's matrix is too large")

private theorem value_quadratic {slots : Slots labels} {bound cells groups q z}
    (h : quadratic bound cells slots groups = .ok q) (agrees : Agrees z labels)
    (hold : ∀ group ∈ groups, group.Holds z) :
    q.value (slots.point z) +
      (bound.weight * army cells z .white + (2 ^ 14 - bound.weight) * army cells z .black) ≤ 0 := by
  have eliminated (q) : (groups.foldl (Quadratic.eliminate slots) q).value (slots.point z) =
      q.value (slots.point z) :=
    List.foldlRecOn (motive := fun r : Quadratic _ => r.value _ = q.value _) groups _ rfl
      fun _ ih group member => (Quadratic.value_eliminate agrees (hold group member)).trans ih
  simp only [quadratic] at h
  iterate 5 split at h <;> try contradiction
  rename_i subtracted
  cases h
  have below := Squares.value_subtract (white := bound.weight) (black := 2 ^ 14 - bound.weight)
    subtracted agrees (.ofInt (by omega)) (.ofInt (by omega))
  rwa [value_lineTerms slots.point_signs (Nat.le_refl _), List.drop_zero, Squares.sum_gain,
    ← eliminated] at below

/-- `2^25 * entry + extra`, or a number that `Factor` refuses if either is too large. -/
@[inline] def scaled (entry : Int) (extra : Int64) : Int64 :=
  -- Nearly all entries pass the first test, which is the faster.
  if (-0x7fffffff ≤ entry ∧ entry ≤ 0x7fffffff ∨ entry.natAbs ≤ 2 ^ 37) ∧
      -Factor.powerOfTwo 60 ≤ extra ∧ extra ≤ Factor.powerOfTwo 60 then
    .ofInt entry * 0x2000000 + extra
  else Factor.powerOfTwo 63

private theorem toInt_scaled {entry extra} (h : Factor.InRange (scaled entry extra)) :
    (scaled entry extra).toInt = 2 ^ 25 * entry + extra.toInt := by
  unfold scaled at h ⊢
  split at h
  next small =>
    have low : -2 ^ 60 ≤ extra.toInt := Int64.le_iff_toInt_le.1 small.2.1
    have high : extra.toInt ≤ 2 ^ 60 := Int64.le_iff_toInt_le.1 small.2.2
    rw [if_pos small, ← Int64.toInt_ofInt_of_le (n := 2 ^ 25 * entry + extra.toInt) (by omega)
      (by omega), Int64.ofInt_add, Int64.ofInt_mul, Int64.ofInt_toInt, Int64.mul_comm]
    rfl
  next => exact absurd h (by decide)

/-- The bound, times 2^26. `extra` is the lower triangle of a matrix over the slots, whose form is
part of the bound. -/
@[specialize] def ceiling (bound : Bound) (cells : Array Cell) (slots : Slots labels)
    (groups : List Group) (extra : Nat → Nat → Int64) : Except Fault Int :=
  match bound.quadratic cells slots groups with
  | .error fault => .error fault
  | .ok q =>
    let eliminated := groups.filterMap fun group => (group.lines.find? labels.isFree).map slots.slot
    (Factor.leastValue q.small (fun i j => scaled (q.entry i j) (extra i.toNat j.toNat))
      fun i => i < slots.last && !eliminated.contains i).map (-·)

theorem le_ceiling {bound : Bound} {cells groups extra c z} {slots : Slots labels}
    (h : bound.ceiling cells slots groups extra = .ok c) (agrees : Agrees z labels)
    (hold : ∀ group ∈ groups, group.Holds z) :
    2 ^ 26 * (bound.weight * army cells z .white + (2 ^ 14 - bound.weight) * army cells z .black) ≤
      c + form (slots.last + 1) (fun i j => (extra i j).toInt) (slots.point z) := by
  simp only [ceiling, Except.map] at h
  iterate 2 split at h <;> try contradiction
  rename_i q built _ least factored
  cases h
  have above := value_quadratic built agrees hold
  obtain ⟨below, ranges⟩ := Factor.leastValue_le factored
    (A := fun i j => scaled (q.entry (.ofNat i) (.ofNat j)) (extra i j)) (by simp)
    (slots.point_signs (z := z))
  rw [form_congr fun i hi j hj => toInt_scaled (ranges i hi j hj), form_add,
    Quadratic.form_entry slots.point_signs] at below
  omega

end Bound

end Queenside
