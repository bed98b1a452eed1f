import Queenside.Bound.Form
import Queenside.Labelling

/-! A bound leaf's variables: one slot for each free line, and a last one for the constant 1. -/

namespace Queenside

structure Slots (labels : Labels) where
  /-- The line in each slot. -/
  lines : Array Nat
  /-- The slot of each free line. -/
  index : Array Nat
  lines_index : ∀ line < labels.size, labels.isFree line → lines[index.getD line 0]? = some line

namespace Slots

variable {labels : Labels}

/-- The arrays grow in place, as their sizes are counted beside them. -/
private def ofFrom (line slot : Nat) (lines index : Array Nat)
    (sizes : index.size = line ∧ lines.size = slot ∧ line ≤ labels.size)
    (valid : ∀ other < line, labels.isFree other → lines[index.getD other 0]? = some other) :
    Slots labels :=
  if done : line = labels.size then ⟨lines, index, done ▸ valid⟩ else
  ofFrom (line + 1) (slot + (labels.isFree line).toNat)
    (if labels.isFree line then lines.push line else lines) (index.push slot) (by grind)
    fun other less free => by
      obtain ⟨rfl, rfl, -⟩ := sizes
      by_cases new : other = index.size
      · subst new
        simp [free]
      have old := valid other (by omega) free
      have inside := (Array.getElem?_eq_some_iff.1 old).1
      rw [show (index.push lines.size).getD other 0 = index.getD other 0 by
        simp [Array.getElem?_push, new]]
      split
      · rwa [Array.getElem?_push, if_neg (Nat.ne_of_lt inside)]
      · exact old
termination_by labels.size - line

def of (labels : Labels) : Slots labels :=
  ofFrom 0 0 (.emptyWithCapacity labels.size) (.emptyWithCapacity labels.size) (by simp) nofun

variable (slots : Slots labels) {z : Labelling} {line : Nat}

/-- The slot of the constant. -/
@[inline] def last : Nat := slots.lines.size

@[inline] def slot (line : Nat) : Nat := slots.index.getD line 0

/-- The values of the variables under a labelling. -/
def point (z : Labelling) (i : Nat) : Int :=
  match slots.lines[i]? with
  | some line => (z line).sign
  | none => 1

theorem point_signs : Signs (slots.point z) := fun i => by
  unfold point
  split
  · exact Colour.sign_cases _
  · exact .inl rfl

@[simp] theorem point_last : slots.point z slots.last = 1 := by simp [point, last]

theorem slot_lt (free : labels.isFree line) : slots.slot line < slots.last :=
  (Array.getElem?_eq_some_iff.1 (slots.lines_index line (Labels.isFree_iff.1 free).1 free)).1

theorem point_slot (free : labels.isFree line) :
    slots.point z (slots.slot line) = (z line).sign := by
  rw [point, slot, slots.lines_index line (Labels.isFree_iff.1 free).1 free]

end Slots

end Queenside
