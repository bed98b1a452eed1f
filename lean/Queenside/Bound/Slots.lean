import Queenside.Bound.Form
import Queenside.Labelling

/-! A bound leaf's variables: one slot for each free line, and a last one for the constant 1. -/

namespace Queenside

/-- Slots for the free lines among the first `count`. -/
structure Slots (labels : Labels) (count := labels.size) where
  /-- The line in each slot. -/
  lines : Array Nat
  /-- The slot of each free line. -/
  index : Array Nat
  size_index : index.size = count
  lines_index : ∀ line < count, labels.isFree line → lines[index.getD line 0]? = some line

namespace Slots

variable {labels : Labels}

@[inline] private def push {count} (slots : Slots labels count) : Slots labels (count + 1) :=
  let ⟨lines, index, size, valid⟩ := slots
  { index := index.push lines.size
    lines := if labels.isFree count then lines.push count else lines
    size_index := by simp [size]
    lines_index := fun line less free => by
      by_cases new : line = count
      · subst size new
        simp [free]
      have old := valid line (by omega) free
      have inside := (Array.getElem?_eq_some_iff.1 old).1
      rw [show (index.push lines.size).getD line 0 = index.getD line 0 by
        simp [Array.getElem?_push, size, new]]
      split
      · rwa [Array.getElem?_push, if_neg (Nat.ne_of_lt inside)]
      · exact old }

def of (labels : Labels) : Slots labels :=
  go 0 (Nat.zero_le _) ⟨.emptyWithCapacity labels.size, .emptyWithCapacity labels.size, rfl, nofun⟩
where
  go (count : Nat) (h : count ≤ labels.size) (slots : Slots labels count) : Slots labels :=
    if done : count = labels.size then done ▸ slots else go (count + 1) (by omega) slots.push
  termination_by labels.size - count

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
