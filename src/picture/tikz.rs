//! A scene as TikZ. The file compiles alone, and a paper that loads TikZ can `\input` it.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use tiny_skia::{Path, PathSegment};

use super::scene::{Anchor, Area, Ink, Mosaic, SIDE, Scene, Shape, Text, short};

/// TeX's memory is fixed. A mosaic with more runs of one colour is drawn more coarsely.
const MAX_RUNS: usize = 16_000;
/// At this many cells across the page, the squares of a walk stay near that limit.
pub const RESOLUTION: u32 = 300;

/// The scene with its longer side so many points long.
pub fn render(scene: &Scene, size: u32) -> impl Display {
    fmt::from_fn(move |f| {
        let unit = size as f32 / SIDE;
        let (width, height) = (short(scene.width), short(scene.height));
        let [paper_width, paper_height] = [width, height].map(|side| short(side * unit + 1.0));
        writeln!(f, "% {}", escaped(&scene.title))?;
        writeln!(
            f,
            r"% Compile this file alone, or \input it into a document that has \usepackage{{tikz}}.
\ifdefined\tikzpicture\def\queensideend{{}}\else
  \documentclass{{article}}
  \usepackage[papersize={{{paper_width}pt,{paper_height}pt}},margin=0pt]{{geometry}}
  \usepackage{{tikz}}
  \pagestyle{{empty}}\parindent=0pt\topskip=0pt
  \def\queensideend{{\end{{document}}}}
  \begin{{document}}
\fi
\ifdefined\queensidebox\else\newsavebox\queensidebox\fi
\begingroup
\tikzset{{queenside/.style={{x={unit}pt, y=-{unit}pt, line cap=round, line join=round,
  inner sep=0pt, outer sep=0pt, font=\normalfont\fontsize{{10}}{{12}}\selectfont}}}}%"
        )?;
        let mut inks = BTreeSet::new();
        collect_inks(&scene.shapes, &mut inks);
        for ink @ [red, green, blue] in inks {
            writeln!(f, r"\definecolor{{{}}}{{RGB}}{{{red},{green},{blue}}}%", name(ink))?;
        }
        writeln!(f, r"\begin{{tikzpicture}}[queenside]")?;
        writeln!(f, r"\useasboundingbox (0,0) rectangle ({width},{height});")?;
        write_shapes(f, &scene.shapes, unit)?;
        writeln!(f, "\\end{{tikzpicture}}%\n\\endgroup\\queensideend")
    })
}

fn collect_inks(shapes: &[Shape], inks: &mut BTreeSet<Ink>) {
    for shape in shapes {
        match shape {
            Shape::Fill(_, ink) | Shape::Stroke(_, ink, _) | Shape::Text(Text { ink, .. }) => {
                inks.insert(*ink);
            }
            Shape::Mosaic(mosaic) => inks.extend(&mosaic.inks),
            Shape::Copies(shapes, _) => collect_inks(shapes, inks),
        }
    }
}

fn write_shapes(f: &mut Formatter, shapes: &[Shape], unit: f32) -> fmt::Result {
    for shape in shapes {
        match shape {
            Shape::Fill(path, ink) => writeln!(f, r"\fill[{}]{};", name(*ink), data(path))?,
            Shape::Stroke(path, ink, width) => {
                let pen = format!("{}, line width={:.3}pt", name(*ink), width * unit);
                writeln!(f, r"\draw[{pen}]{};", data(path))?;
            }
            Shape::Text(text) => write_text(f, text, unit)?,
            Shape::Mosaic(mosaic) => write_mosaic(f, mosaic)?,
            Shape::Copies(_, points) if points.is_empty() => {}
            // A box is typeset once, and its copies cost TeX little time or memory.
            Shape::Copies(shapes, points) => {
                writeln!(f, r"\sbox\queensidebox{{\begin{{pgfinterruptpicture}}%")?;
                writeln!(f, r"\begin{{tikzpicture}}[queenside, overlay]")?;
                write_shapes(f, shapes, unit)?;
                writeln!(f, r"\end{{tikzpicture}}\end{{pgfinterruptpicture}}}}")?;
                for &(x, y) in points {
                    let (x, y) = (short(x), short(y));
                    writeln!(f, r"\node at ({x},{y}) {{\usebox\queensidebox}};")?;
                }
            }
        }
    }
    Ok(())
}

/// Words are set in the document's own font.
fn write_text(f: &mut Formatter, text: &Text, unit: f32) -> fmt::Result {
    let anchor = match text.anchor {
        Anchor::Start => "anchor=west",
        Anchor::Middle => "anchor=center",
        Anchor::End => "anchor=east",
        Anchor::Upright => "rotate=90",
    };
    // A digit's height and no depth put all words of a line on one baseline.
    let (ink, scale) = (name(text.ink), text.size * unit / 10.0);
    let options = format!("{ink}, {anchor}, scale={scale:.3}, text height=6.5pt, text depth=0pt");
    let (x, y) = (short(text.at.0), short(text.at.1));
    writeln!(f, r"\node[{options}] at ({x},{y}) {{{}}};", escaped(&text.words))
}

fn write_mosaic(f: &mut Formatter, mosaic: &Mosaic) -> fmt::Result {
    let (rows, columns) = (mosaic.rows(), mosaic.columns);
    let sampled = |stride: usize| -> Vec<Vec<Ink>> {
        let rows = mosaic.inks.chunks(columns).step_by(stride);
        rows.map(|row| row.iter().step_by(stride).copied().collect()).collect()
    };
    let runs = |row: &Vec<Ink>| row.chunk_by(PartialEq::eq).count();
    let mut stride = 1;
    while sampled(stride).iter().map(runs).sum::<usize>() > MAX_RUNS {
        stride += 1;
    }
    let Area { left, top, width, height } = mosaic.area;
    let corner = |row: usize, column: usize| {
        let x = left + width * (column * stride).min(columns) as f32 / columns as f32;
        let y = top + height * (row * stride).min(rows) as f32 / rows as f32;
        format!("({},{})", short(x), short(y))
    };
    for (row, inks) in sampled(stride).iter().enumerate() {
        let mut column = 0;
        for run in inks.chunk_by(PartialEq::eq) {
            // Each run reaches under the later ones, or viewers would show seams between them.
            let (from, to) = (corner(row, column), corner(row + 2, column + run.len() + 1));
            writeln!(f, r"\fill[{}] {from} rectangle {to};", name(run[0]))?;
            column += run.len();
        }
    }
    Ok(())
}

fn data(path: &Path) -> impl Display {
    let point = |at: tiny_skia::Point| format!("({},{})", short(at.x), short(at.y));
    fmt::from_fn(move |f| {
        let mut pen = tiny_skia::Point::zero();
        for (index, segment) in path.segments().enumerate() {
            f.write_str(if index % 4 == 3 { "\n  " } else { " " })?;
            // TikZ has only cubic curves, whose controls lie two thirds of the way to this one.
            let towards = |end: tiny_skia::Point, by: tiny_skia::Point| {
                tiny_skia::Point::from_xy((end.x + 2.0 * by.x) / 3.0, (end.y + 2.0 * by.y) / 3.0)
            };
            let curve =
                |first, second| format!(".. controls {} and {} .. ", point(first), point(second));
            let (join, to) = match segment {
                PathSegment::MoveTo(to) => (String::new(), to),
                PathSegment::LineTo(to) => ("-- ".to_owned(), to),
                PathSegment::QuadTo(by, to) => (curve(towards(pen, by), towards(to, by)), to),
                PathSegment::CubicTo(first, second, to) => (curve(first, second), to),
                PathSegment::Close => {
                    f.write_str("-- cycle")?;
                    continue;
                }
            };
            write!(f, "{join}{}", point(to))?;
            pen = to;
        }
        Ok(())
    })
}

fn name([red, green, blue]: Ink) -> String {
    format!("ink{red:02x}{green:02x}{blue:02x}")
}

fn escaped(words: &str) -> String {
    let escape = |letter| match letter {
        '×' => r"$\times$".to_owned(),
        '\u{2212}' => "$-$".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{letter}"),
        '\\' | '^' | '~' => format!(r"\symbol{{{}}}", u32::from(letter)),
        _ => letter.to_string(),
    };
    words.chars().map(escape).collect()
}
