import Queenside.Bound.Leaf
import Queenside.Tree.Forced
import Queenside.Tree.Mirror

/-! The leaves that refute two armies, on any cells, with any given labels and counted groups. -/

namespace Queenside

structure Armies where
  cells : Array Cell
  given : Labels
  /-- A root says how many lines of each are white. -/
  groups : List (List Nat)
  white : Nat
  black : Nat
  /-- So many more queens stand in the two armies together. -/
  defectors : Nat

namespace Armies

variable (armies : Armies)

structure Solution (counts : List Nat) (z : Labelling) : Prop where
  given : Agrees z armies.given
  counts : armies.groups.map (whitesAmong z) = counts
  white : armies.white ≤ army armies.cells z .white
  black : armies.black ≤ army armies.cells z .black
  total : armies.white + armies.black + armies.defectors ≤
    army armies.cells z .white + army armies.cells z .black

def counted (counts : List Nat) : List Group := List.zipWith Group.mk armies.groups counts

/-- The least weighted sum of a solution's armies, which has the defectors in the lighter one. -/
def weighted (white black : Int) : Int :=
  white * armies.white + black * armies.black + min white black * armies.defectors

/-- The symmetry keeps the cells, the given labels and the sizes of the armies. -/
def isKeptBy (g : Symmetry) : Bool :=
  (!g.swapsColours || armies.white = armies.black) && g.keepsCells armies.cells &&
    Nat.all armies.given.size fun line _ =>
      (armies.given.get line).all fun colour => armies.given.has (g.line line) (g.colour colour)

/-- The count of these lines after `g.pull`, if their image is one of the groups. -/
def pullCount (g : Symmetry) (groups : List Group) (lines : List Nat) : Option Nat :=
  let image := (lines.map g.line).mergeSort
  (groups.find? (·.lines = image)).map (·.quota (g.colour .white))

def pullCounts (g : Symmetry) (counts : List Nat) : List (Option Nat) :=
  armies.groups.map (pullCount g (armies.counted counts))

variable {armies} {counts counts' : List Nat} {z : Labelling} {g : Symmetry}

theorem Solution.hold (solution : armies.Solution counts z) :
    ∀ group ∈ armies.counted counts, group.Holds z := by
  rw [counted, ← solution.counts, List.zipWith_map_right, List.zipWith_self]
  simp [Group.Holds]

theorem Solution.weighted_le (solution : armies.Solution counts z) {white black : Int}
    (hw : 0 ≤ white) (hb : 0 ≤ black) : armies.weighted white black ≤
      white * army armies.cells z .white + black * army armies.cells z .black := by
  have whites := Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 solution.white)
    (show 0 ≤ white - min white black by omega)
  have blacks := Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 solution.black)
    (show 0 ≤ black - min white black by omega)
  have total := Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 solution.total)
    (show 0 ≤ min white black by omega)
  simp only [weighted, Int.sub_mul, Int.natCast_add, Int.mul_add] at whites blacks total ⊢
  omega

theorem Solution.pull (solution : armies.Solution counts z) (kept : armies.isKeptBy g)
    (root : armies.pullCounts g counts = counts'.map some) :
    armies.Solution counts' (g.pull z) := by
  simp only [isKeptBy, Bool.and_eq_true, Nat.all_eq_finRange_all, List.all_eq_true] at kept
  obtain ⟨⟨equal, cells⟩, given⟩ := kept
  have sizes : armies.white ≤ army armies.cells z (g.colour .white) ∧
      armies.black ≤ army armies.cells z (g.colour .black) ∧
      armies.white + armies.black + armies.defectors ≤
        army armies.cells z (g.colour .white) + army armies.cells z (g.colour .black) := by
    have := solution.white
    have := solution.black
    have := solution.total
    cases swaps : g.swapsColours <;>
      simp [swaps, Symmetry.colour, Colour.other] at equal ⊢ <;> omega
  refine ⟨fun line colour found => ?_, ?_, Nat.le_trans sizes.1 (g.army_le cells z _),
    Nat.le_trans sizes.2.1 (g.army_le cells z _),
    Nat.le_trans sizes.2.2 (Nat.add_le_add (g.army_le cells z _) (g.army_le cells z _))⟩
  · have inside : line < armies.given.size :=
      Decidable.byContradiction fun outside => by simp [Labels.get, outside] at found
    exact g.pull_eq_iff.2 (solution.given _ _
      (by simpa [found] using given ⟨line, inside⟩ (List.mem_finRange _)))
  refine (List.map_inj_right fun _ _ => Option.some.inj).1 (Eq.trans ?_ root)
  rw [List.map_map]
  refine List.map_congr_left fun lines member => ?_
  have listed : pullCount g (armies.counted counts) lines ∈ counts'.map some :=
    root ▸ List.mem_map_of_mem member
  obtain ⟨count, -, found⟩ := List.mem_map.1 listed
  obtain ⟨group, image, rfl⟩ := Option.map_eq_some_iff.1 found.symm
  rw [← found, ← (solution.hold group (List.mem_of_find?_eq_some image)).count,
    of_decide_eq_true (List.find?_some image :), (List.mergeSort_perm ..).countP_eq]
  simp [whitesAmong, g.pull_eq_iff, Function.comp_def]

/-- What the checker knows of a cube. -/
structure Labelled (armies : Armies) (cube : Cube) where
  labels : Labels
  inReach : Bool
  /-- If the cube has a solution, it has one with these labels. -/
  solution : ∀ z, armies.Solution cube.counts z → Follows z cube.steps →
    inReach ∧ ∃ z', armies.Solution cube.counts z' ∧ Agrees z' labels

private theorem Solution.settle {labels : Labels} (solution : armies.Solution counts z)
    (agrees : Agrees z labels)
    (given : ∀ line c, armies.given.get line = some c → ¬ labels.isFree line) :
    ∃ z', armies.Solution counts z' ∧
      Agrees z' (labels.settle armies.cells (armies.counted counts)) := by
  obtain ⟨z', agrees', labelled, grouped, larger⟩ :=
    agrees.settle armies.cells (armies.counted counts)
  refine ⟨z', ⟨fun line c h => (labelled line (given line c h)).trans (solution.given line c h),
    Eq.trans (List.map_congr_left fun lines member => List.countP_congr fun line h => ?_)
      solution.counts,
    Nat.le_trans solution.white (larger _), Nat.le_trans solution.black (larger _),
    Nat.le_trans solution.total (Nat.add_le_add (larger _) (larger _))⟩, agrees'⟩
  rw [grouped ⟨lines, whitesAmong z lines⟩ ?_ line h]
  rw [counted, ← solution.counts, List.zipWith_map_right, List.zipWith_self]
  exact List.mem_map_of_mem member

def label (armies : Armies) (cube : Cube) : Except Fault (armies.Labelled cube) := do
  let groups := armies.counted cube.counts
  let _ ← require (cube.counts.length = armies.groups.length ∧
    ∀ group ∈ groups, group.whites ≤ group.lines.length) "a cube's counts do not suit the board"
  match followed : armies.given.follow cube.steps with
  | .error fault => throw fault
  | .ok stepped =>
    let filled := stepped.fillGroups groups
    return ⟨filled.settle armies.cells groups, groups.all stepped.inReach, fun z solution follows =>
      have agrees := solution.given.follow followed follows
      ⟨List.all_eq_true.2 fun group member => agrees.inReach (solution.hold group member),
        solution.settle (agrees.fillGroups solution.hold) fun _ _ given free => by
          have := Labels.isFree_of_follow followed (Labels.isFree_of_fillGroups free)
          simp [Labels.isFree_iff, given] at this⟩⟩

namespace Labelled

variable {cube : Cube} (known : armies.Labelled cube)

def room (colour : Colour) : Nat := armies.cells.countP (known.labels.admits · colour)

def cramped : Except Fault (PLift (Closed (armies.Solution cube.counts) cube.steps)) := do
  let ⟨small⟩ ← require
    (¬ (known.inReach ∧ armies.white ≤ known.room .white ∧ armies.black ≤ known.room .black ∧
      armies.white + armies.black + armies.defectors ≤ known.room .white + known.room .black))
    "a leaf has room for both armies"
  return ⟨.of_empty fun z solution follows => by
    obtain ⟨inReach, z, solution, agrees⟩ := known.solution z solution follows
    have le (colour) : army armies.cells z colour ≤ known.room colour := by
      rw [room, ← Array.countP_toList]
      exact List.countP_mono_left fun _ _ => agrees.admits
    exact small ⟨inReach, Nat.le_trans solution.white (le _), Nat.le_trans solution.black (le _),
      Nat.le_trans solution.total (Nat.add_le_add (le _) (le _))⟩⟩

def mirror (g : Symmetry) (index : Nat) :
    Except Fault (PLift (Closed (armies.Solution cube.counts) cube.steps)) := do
  let ⟨⟨kept, root⟩⟩ ← require
    (armies.isKeptBy g ∧ armies.pullCounts g cube.counts = cube.counts.map some)
    "a leaf's symmetry does not keep its root"
  let ⟨image⟩ ← require (g.isMirror cube.steps known.labels index)
    "a mirror leaf is not the image that it claims to be"
  return ⟨.of_mirror image (fun _ solution => solution.pull kept root)
    fun z solution follows => (known.solution z solution follows).2⟩

def bound (bound : Bound) :
    Except Fault (PLift (Closed (armies.Solution cube.counts) cube.steps)) := do
  let _ ← require known.inReach "a bound leaf lies where its root's count is out of reach"
  match found : bound.ceiling armies.cells (.of known.labels) (armies.counted cube.counts)
    fun _ _ => 0 with
  | .error fault => throw fault
  | .ok ceiling =>
    let ⟨⟨white, black, below⟩⟩ ← require (0 ≤ bound.weight ∧ 0 ≤ 2 ^ 14 - bound.weight ∧
        ceiling < 2 ^ 26 * armies.weighted bound.weight (2 ^ 14 - bound.weight))
      "a leaf's bound does not exclude the armies"
    return ⟨.of_empty fun z solution follows => by
      obtain ⟨-, z, solution, agrees⟩ := known.solution z solution follows
      have above := Bound.le_ceiling found agrees solution.hold
      have := solution.weighted_le white black
      simp only [form, Int64.toInt_zero, Int.zero_mul, sum_const, Int.mul_zero, Int.add_zero]
        at above
      omega⟩

end Labelled

end Armies

end Queenside
