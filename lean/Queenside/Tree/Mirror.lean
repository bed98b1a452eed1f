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

@[inline] private def lookUp (table : Array Nat) (line : Nat) : Nat :=
  if h : line < table.size then table[line] else g.line line

private theorem lookUp_eq {count line : Nat} :
    g.lookUp ((Array.range count).map g.line) line = g.line line := by
  simp [lookUp]

@[inline] private def isOn (cell : Cell) (line : Nat) : Bool :=
  line = cell.row || line = cell.column || line = cell.diagonal || line = cell.antidiagonal

/-- The index of the cell that holds the images of these lines, if it is the one that `cellAt` has
for the two least images. Those are a row and a column. -/
@[inline] private def target (cells : Array Cell) (cellAt : Nat → Nat → Nat) (a b c d : Nat) :=
  let (low, low') := (min a b, min c d)
  let i := cellAt (min low low') (min (max low low') (min (max a b) (max c d)))
  if h : i < cells.size then
    if isOn cells[i] a && isOn cells[i] b && isOn cells[i] c && isOn cells[i] d then i
    else cells.size
  else cells.size

private theorem target_spec {cells : Array Cell} {cellAt a b c d j}
    (h : target cells cellAt a b c d = j) (inside : j < cells.size) :
    ∀ line ∈ [a, b, c, d], line ∈ cells[j].lines := by
  simp only [target] at h
  iterate 2 split at h <;> try omega
  rename_i all
  subst h
  simpa [isOn, Cell.lines, and_assoc, or_assoc] using all

/-- The index of the cell that each cell goes to, or the number of cells if it goes to none. -/
private def targets (cells : @& Array Cell) : Array Nat :=
  let height := cells.foldl (max · ·.row) 0 + 1
  let width := cells.foldl (max · ·.column) 0 + 1
  let images := (Array.range (cells.foldl (max · ·.antidiagonal) 0 + 1)).map g.line
  let table := cells.size.fold (init := Array.replicate (height * width) 0) fun i _ table =>
    table.setIfInBounds (cells[i].row * width + cells[i].column) i
  cells.map fun cell =>
    target cells (fun row column => table.getD (row * width + column) 0)
      (g.lookUp images cell.row) (g.lookUp images cell.column)
      (g.lookUp images cell.diagonal) (g.lookUp images cell.antidiagonal)

/-- Each cell is the image of a cell. -/
def keepsCells (cells : @& Array Cell) : Bool :=
  let targets := g.targets cells
  let sources := targets.size.fold (init := Array.replicate cells.size 0) fun i _ sources =>
    sources.setIfInBounds targets[i] i
  Nat.all cells.size fun j _ => targets.getD (sources.getD j 0) cells.size = j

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
    (Nat.le_of_eq (List.length_map ((g.targets cells).getD · cells.size)))
  obtain ⟨inside, all⟩ := List.mem_filter.1 member
  rw [List.mem_range] at inside
  obtain ⟨i, source⟩ : ∃ i, (g.targets cells).getD i cells.size = j :=
    ⟨_, of_decide_eq_true (h ⟨j, inside⟩ (List.mem_finRange _))⟩
  have exist : i < cells.size := Decidable.byContradiction fun outside => by
    simp [targets, Array.getD, outside] at source
    omega
  refine List.mem_map.2 ⟨i, List.mem_filter.2 ⟨List.mem_range.2 exist, ?_⟩, source⟩
  simp only [targets, Array.getD_eq_getD_getElem?, Array.getElem?_map, lookUp_eq,
    Array.getElem?_eq_getElem exist, Array.getElem?_eq_getElem inside, Option.map_some,
    Option.getD_some, Cell.all_iff, decide_eq_true_eq, pull_eq_iff] at source all ⊢
  exact fun line member => all _ (target_spec source inside _ (List.mem_map_of_mem member))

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
