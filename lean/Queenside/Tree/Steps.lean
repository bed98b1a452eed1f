import Queenside.Input.Program
import Queenside.Tree.Cube

/-! The labels that a cube's steps give. -/

namespace Queenside

variable {z : Labelling} {labels labels' : Labels}

theorem agrees_replicate {count : Nat} : Agrees z (Array.replicate count none) := by
  intro line colour h
  simp [Labels.get] at h

theorem Labels.get_set {line other : Nat} {colour : Colour} :
    Labels.get (labels.setIfInBounds line (some colour)) other =
      if line = other ∧ line < labels.size then some colour else labels.get other := by
  simp only [Labels.get_eq, Array.getElem?_setIfInBounds]
  by_cases same : line = other <;> by_cases inside : other < labels.size <;> simp [same, inside]

theorem Labels.isFree_of_set {line other : Nat} {colour : Colour}
    (h : Labels.isFree (labels.setIfInBounds line (some colour)) other) : labels.isFree other := by
  rw [isFree_iff, get_set] at h
  split at h <;> simp_all [isFree_iff]

theorem Agrees.set {line : Nat} {colour : Colour} (agrees : Agrees z labels) (h : z line = colour) :
    Agrees z (labels.setIfInBounds line (some colour)) := by
  intro other label found
  rw [Labels.get_set] at found
  split at found
  next same => cases found; exact same.1 ▸ h
  next => exact agrees other label found

def Labels.follow (labels : Labels) : @& List Step → Except Fault Labels
  | [] => .ok labels
  | step :: steps =>
    if labels.isFree step.line then follow (labels.setIfInBounds step.line (some step.colour)) steps
    else .error (.invalid s!"a cube branches on line {step.line}, which is not free")

theorem Labels.isFree_of_follow {steps : List Step} {line : Nat}
    (h : labels.follow steps = .ok labels') (free : labels'.isFree line) : labels.isFree line := by
  fun_induction Labels.follow labels steps with
  | case1 => cases h; exact free
  | case2 _ _ _ _ ih => exact isFree_of_set (ih h)
  | case3 => contradiction

theorem Agrees.follow {steps : List Step} (h : labels.follow steps = .ok labels')
    (agrees : Agrees z labels) (follows : Follows z steps) : Agrees z labels' := by
  fun_induction Labels.follow labels steps with
  | case1 => cases h; exact agrees
  | case2 _ _ _ _ ih =>
    exact ih h (agrees.set (follows_cons.1 follows).1) (follows_cons.1 follows).2
  | case3 => contradiction

end Queenside
