import Queenside.Tree.Steps

/-! The labels that follow from the groups' counts, and those that cost neither army a square. -/

namespace Queenside

variable {z : Labelling} {labels : Labels} {group : Group}

/-- How many of the group's lines have this colour, if its count holds. -/
def Group.quota (group : Group) : Colour → Nat
  | .white => group.whites
  | .black => group.lines.length - group.whites

theorem countP_black (lines : List Nat) :
    lines.countP (z · = .black) = lines.length - whitesAmong z lines := by
  have black (line) : z line = .black ↔ ¬ z line = .white := by cases z line <;> simp
  simp [whitesAmong, black, List.length_eq_countP_add_countP (z · = .white) (l := lines)]

theorem Group.Holds.count (holds : group.Holds z) (colour : Colour) :
    group.lines.countP (z · = colour) = group.quota colour := by
  cases colour
  · exact holds
  · rw [countP_black, holds, quota]

def Labels.count (labels : @& Labels) (group : @& Group) (colour : Colour) : Nat :=
  group.lines.countP (labels.has · colour)

/-- The free lines can still make up the group's count. -/
def Labels.inReach (labels : Labels) (group : Group) : Bool :=
  labels.count group .white ≤ group.quota .white ∧ labels.count group .black ≤ group.quota .black

theorem Agrees.inReach (agrees : Agrees z labels) (holds : group.Holds z) :
    labels.inReach group := by
  have le (colour) : labels.count group colour ≤ group.quota colour :=
    holds.count colour ▸ List.countP_mono_left fun line _ h => by
      simpa using agrees line colour (by simpa using h)
  simp [Labels.inReach, le]

/-- Once a colour has its quota, the group's free lines take the other. -/
def Labels.fill (labels : Labels) (group : @& Group) (colour : Colour) : Labels :=
  if labels.count group colour = group.quota colour then
    (group.lines.filter labels.isFree).foldl (·.setIfInBounds · (some colour.other)) labels
  else labels

theorem Agrees.fill (agrees : Agrees z labels) (holds : group.Holds z) (colour : Colour) :
    Agrees z (labels.fill group colour) := by
  unfold Labels.fill
  split
  next full =>
    refine List.foldlRecOn (motive := Agrees z) _ _ agrees fun _ ih line member => ih.set ?_
    obtain ⟨member, free⟩ := List.mem_filter.1 member
    refine Colour.eq_other_of_ne fun same => ?_
    have le (lines : List Nat) : lines.countP (labels.has · colour) ≤ lines.countP (z · = colour) :=
      List.countP_mono_left fun line _ h => by simpa using agrees line colour (by simpa using h)
    obtain ⟨before, after, lines⟩ := List.append_of_mem member
    rw [← holds.count, Labels.count, lines, List.countP_append, List.countP_append,
      List.countP_cons_of_neg (by simp [(Labels.isFree_iff.1 free).2]),
      List.countP_cons_of_pos (by simpa using same)] at full
    have := le before
    have := le after
    omega
  next => exact agrees

def Labels.fillGroups (labels : Labels) (groups : @& List Group) : Labels :=
  groups.foldl (fun labels group => (labels.fill group .white).fill group .black) labels

theorem Labels.isFree_of_fillGroups {groups : List Group} {line : Nat} :
    (labels.fillGroups groups).isFree line → labels.isFree line := by
  have one {labels : Labels} {group colour} :
      (labels.fill group colour).isFree line → labels.isFree line := by
    unfold fill
    split
    · exact List.foldlRecOn (motive := fun later : Labels => later.isFree line → _) _ _ id
        fun _ ih _ _ free => ih (isFree_of_set free)
    · exact id
  exact List.foldlRecOn (motive := fun later : Labels => later.isFree line → _) _ _ id
    fun _ ih _ _ free => ih (one (one free))

theorem Agrees.fillGroups {groups : List Group} (agrees : Agrees z labels)
    (hold : ∀ group ∈ groups, group.Holds z) : Agrees z (labels.fillGroups groups) :=
  List.foldlRecOn (motive := Agrees z) _ _ agrees fun _ ih group member =>
    (ih.fill (hold group member) _).fill (hold group member) _

/-- A set of lines. Those beyond its end count as members. -/
abbrev Marks := Array Bool

@[inline] def Marks.has (marks : Marks) (line : Nat) : Bool := marks.getD line true

@[inline] def Marks.add (marks : Marks) (line : Nat) : Marks := marks.setIfInBounds line true

private theorem Marks.has_add {marks : Marks} {line other : Nat} :
    (marks.add line).has other ↔ other = line ∨ marks.has other := by
  simp only [has, add, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds]
  by_cases same : line = other
  · by_cases inside : other < marks.size <;> simp [same, inside]
  · simp [same, Ne.symm same]

private theorem Marks.has_foldl {α} {step : Marks → α → Marks} {adds : α → Prop} {line : Nat}
    (h : ∀ marks item, marks.has line ∨ adds item → (step marks item).has line) {items : List α}
    {marks : Marks} (source : marks.has line ∨ ∃ item ∈ items, adds item) :
    (items.foldl step marks).has line := by
  induction items generalizing marks with
  | nil => simpa using source
  | cons item items ih =>
    simp only [List.mem_cons, exists_eq_or_imp, ← or_assoc] at source
    exact ih (source.imp_left (h marks item))

/-- The lines that cannot give up this colour for nothing: those of the groups, and those with a
square that admits it. -/
def Labels.needing (labels : @& Labels) (cells : @& Array Cell) (groups : @& List Group)
    (colour : Colour) : Marks :=
  cells.foldl (init := groups.foldl (fun marks group => group.lines.foldl Marks.add marks)
    (.replicate labels.size false)) fun marks cell =>
    -- The first test is only for speed.
    if !cell.all marks.has && labels.admits cell colour then
      (((marks.add cell.row).add cell.column).add cell.diagonal).add cell.antidiagonal
    else marks

private theorem Labels.has_needing {cells groups colour line}
    (h : (∃ group ∈ groups, line ∈ group.lines) ∨
      ∃ cell ∈ cells.toList, labels.admits cell colour ∧ line ∈ cell.lines) :
    (labels.needing cells groups colour).has line := by
  rw [needing, ← Array.foldl_toList]
  refine Marks.has_foldl (fun marks cell h => ?_) (h.imp_left fun h => ?_)
  · have := @Cell.all_iff cell marks.has
    split <;> simp_all [Marks.has_add, Cell.lines] <;> grind
  · refine Marks.has_foldl (fun marks group h => ?_) (.inr h)
    exact Marks.has_foldl (adds := (line = ·)) (fun _ _ h => Marks.has_add.2 h.symm)
      (by simpa using h)

/-- A free line that at most one colour needs takes that colour, or white if neither does. -/
def Labels.settle (labels : Labels) (cells : @& Array Cell) (groups : @& List Group) : Labels :=
  let white := labels.needing cells groups .white
  let black := labels.needing cells groups .black
  labels.mapIdx fun line label => label.or <|
    if !black.has line then some .white else if !white.has line then some .black else none

/-- A labelling can take the settled labels, and keep its groups, its labels and its armies. -/
theorem Agrees.settle (agrees : Agrees z labels) (cells : Array Cell) (groups : List Group) :
    ∃ z', Agrees z' (labels.settle cells groups) ∧
      (∀ line, ¬ labels.isFree line → z' line = z line) ∧
      (∀ group ∈ groups, ∀ line ∈ group.lines, z' line = z line) ∧
      ∀ colour, army cells z colour ≤ army cells z' colour := by
  let z' : Labelling := fun line => ((labels.settle cells groups).get line).getD (z line)
  have kept (line) (h : ¬ labels.isFree line ∨ (labels.needing cells groups (z line)).has line) :
      z' line = z line := by
    have label := agrees line
    simp only [z', Labels.settle, Labels.get, Labels.isFree, Array.size_mapIdx,
      Array.getElem_mapIdx] at h label ⊢
    split
    next inside =>
      simp only [inside, dite_true] at h label
      cases found : labels[line] with
      | some colour => simp [label colour found]
      | none =>
        simp [found] at h
        cases colour : z line <;> rw [colour] at h <;> simp [h] <;> split <;> rfl
    next => rfl
  refine ⟨z', fun line colour h => by simp [z', h], fun line h => kept line (.inl h),
    fun group member line h => kept line (.inr (Labels.has_needing (.inl ⟨group, member, h⟩))),
    fun colour => List.countP_mono_left fun cell member all => ?_⟩
  have admits := agrees.admits all
  simp only [Cell.all_iff, decide_eq_true_eq] at all ⊢
  intro line h
  rw [kept line (.inr (Labels.has_needing (.inr ⟨cell, member, all line h ▸ admits, h⟩))),
    all line h]

end Queenside
