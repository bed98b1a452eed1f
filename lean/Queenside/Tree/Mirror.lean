import Queenside.Tree.Cube

/-!
Mirror leaves. A symmetry is any map of the lines: the checker tests what it needs of one each time,
so nothing is proved about reflections or translations.
-/

namespace Queenside

structure Symmetry where
  line : Nat → Nat
  swapsColours : Bool

namespace Symmetry

variable (g : Symmetry)

def colour (colour : Colour) : Colour := if g.swapsColours then colour.other else colour

@[simp] theorem colour_colour (c : Colour) : g.colour (g.colour c) = c := by
  unfold colour
  split <;> simp

/-- The labelling whose image is `z`. -/
def pull (z : Labelling) : Labelling := fun line => g.colour (z (g.line line))

theorem pull_eq_iff {z : Labelling} {line : Nat} {c : Colour} :
    g.pull z line = c ↔ z (g.line line) = g.colour c :=
  ⟨fun h => by simp [← h, pull], fun h => by simp [pull, h]⟩

/-- A guess at the cell that each cell goes to. It takes the two least lines for row and column. -/
def targets (cells : @& Array Cell) : Array Nat :=
  let height := cells.foldl (max · ·.row) 0 + 1
  let width := cells.foldl (max · ·.column) 0 + 1
  let table := cells.size.fold (init := Array.replicate (height * width) 0) fun i _ table =>
    table.setIfInBounds (cells[i].row * width + cells[i].column) i
  cells.map fun cell =>
    let (a, b) := (g.line cell.row, g.line cell.column)
    let (c, d) := (g.line cell.diagonal, g.line cell.antidiagonal)
    let second := min (max (min a b) (min c d)) (min (max a b) (max c d))
    table.getD (min (min a b) (min c d) * width + second) 0

/-- Each cell is the image of a different cell. -/
def keepsCells (cells : @& Array Cell) : Bool :=
  let targets := g.targets cells
  let sources := targets.size.fold (init := Array.replicate cells.size 0) fun i _ sources =>
    sources.setIfInBounds targets[i] i
  Nat.all cells.size fun j _ =>
    let i := sources.getD j 0
    i < cells.size && targets.getD i 0 = j && (cells.getD i default).all fun line =>
      let image := g.line line
      !cells[j].all (· ≠ image)

private theorem army_eq (cells : Array Cell) (z : Labelling) (c : Colour) : army cells z c =
    ((List.range cells.size).filter fun i => (cells.getD i default).all (z · = c)).length := by
  have list : cells.toList = (List.range cells.size).map (cells.getD · default) :=
    List.ext_getElem (by simp) fun i h _ => by simp [show i < cells.size from h]
  rw [army, list, List.countP_map, List.countP_eq_length_filter]
  rfl

variable {g}

theorem army_le {cells : Array Cell} (h : g.keepsCells cells) (z : Labelling) (c : Colour) :
    army cells z (g.colour c) ≤ army cells (g.pull z) c := by
  simp only [keepsCells, Nat.all_eq_finRange_all, List.all_eq_true] at h
  rw [army_eq, army_eq]
  refine Nat.le_trans
    (List.Nodup.length_le_of_subset (List.nodup_range.filter _) fun j member => ?_)
    (Nat.le_of_eq (List.length_map ((g.targets cells).getD · 0)))
  obtain ⟨inside, all⟩ := List.mem_filter.1 member
  rw [List.mem_range] at inside
  have source := h ⟨j, inside⟩ (List.mem_finRange _)
  simp only [Bool.and_eq_true, decide_eq_true_eq] at source
  refine List.mem_map.2 ⟨_, List.mem_filter.2 ⟨List.mem_range.2 source.1.1, ?_⟩, source.1.2⟩
  refine Cell.all_iff.2 fun line member => ?_
  have image := Cell.all_iff.1 source.2 line member
  rw [Bool.not_eq_true', ← Bool.not_eq_true, Cell.all_iff] at image
  simp only [Cell.all_iff, show cells.getD j default = cells[j] by simp [inside]] at all
  simpa [pull_eq_iff] using all (g.line line) (by simpa using image)

/-- The labels hold the image of the sibling of step `index` and of the first steps before it. -/
def isMirror (g : Symmetry) (steps : List Step) (labels : Labels) (index : Nat) : Bool :=
  match steps.drop (steps.length - 1 - index) with
  | [] => false
  | step :: before => index < steps.length && step.second &&
    (step.sibling :: before.filter (!·.second)).all fun step =>
      labels.has (g.line step.line) (g.colour step.colour)

end Symmetry

theorem Closed.of_mirror {Solution : Labelling → Prop} {g : Symmetry} {steps labels index}
    (h : g.isMirror steps labels index) (keeps : ∀ z, Solution z → Solution (g.pull z))
    (labelled : ∀ z, Solution z → Follows z steps → ∃ z', Solution z' ∧ Agrees z' labels) :
    Closed Solution steps := by
  intro z solution follows
  obtain ⟨z, solution, agrees⟩ := labelled z solution follows
  refine ⟨g.pull z, keeps z solution, .of_drop (count := steps.length - 1 - index) ?_⟩
  unfold Symmetry.isMirror at h
  split at h
  · contradiction
  rename_i step before dropped
  simp only [Bool.and_eq_true, List.all_eq_true, Labels.has_iff] at h
  have image : Follows (g.pull z) (step.sibling :: before.filter (!·.second)) :=
    fun step member => g.pull_eq_iff.2 (agrees _ _ (h.2 step member))
  rw [follows_cons] at image
  rw [dropped]
  exact (follows_or_earlier image.2).imp_left fun rest => ⟨h.1.2, follows_cons.2 ⟨image.1, rest⟩⟩

end Queenside
