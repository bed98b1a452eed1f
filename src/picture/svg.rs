//! A scene as SVG 1.1 that refers to nothing outside itself.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tiny_skia::{Path, PathSegment};

use super::scene::{Area, Ink, Mosaic, Scene, Shape, short};
use super::text::outline;

/// A mosaic with more cells is embedded as a PNG.
const MAX_VECTOR_CELLS: usize = 100 * 100;

pub fn render(scene: &Scene, size: u32) -> impl fmt::Display {
    fmt::from_fn(move |svg| {
        let [across, down] = scene.pixels(size);
        let (width, height) = (short(scene.width), short(scene.height));
        writeln!(
            svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" \
             xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {width} {height}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        writeln!(svg, "<title>{}</title>", escaped(&scene.title))?;
        writeln!(svg, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        write_shapes(svg, &scene.shapes)?;
        writeln!(svg, "</svg>")
    })
}

fn write_shapes(svg: &mut impl Write, shapes: &[Shape]) -> fmt::Result {
    for shape in shapes {
        match shape {
            Shape::Fill(path, ink) => {
                writeln!(svg, r#"<path fill="{}" d="{}"/>"#, hex(*ink), data(path))?;
            }
            Shape::Stroke(path, ink, width) => {
                let pen = format!(r#"stroke="{}" stroke-width="{}""#, hex(*ink), short(*width));
                writeln!(svg, r#"<path fill="none" {pen} d="{}"/>"#, data(path))?;
            }
            Shape::Text(text) => {
                let Some(path) = &outline(text) else { continue };
                let (words, ink) = (escaped(&text.words), hex(text.ink));
                writeln!(svg, r#"<path aria-label="{words}" fill="{ink}" d="{}"/>"#, data(path))?;
            }
            Shape::Mosaic(mosaic) => write_mosaic(svg, mosaic)?,
            Shape::Copies(shapes, points) => {
                let mut drawing = String::new();
                write_shapes(&mut drawing, shapes)?;
                // Pictures on one web page share their ids, so an id stands for one drawing only.
                let mut hasher = DefaultHasher::new();
                drawing.hash(&mut hasher);
                let id = hasher.finish() as u32;
                writeln!(svg, "<defs><g id=\"s{id:x}\">\n{drawing}</g></defs>")?;
                for &(x, y) in points {
                    let (x, y) = (short(x), short(y));
                    writeln!(svg, r##"<use xlink:href="#s{id:x}" x="{x}" y="{y}"/>"##)?;
                }
            }
        }
    }
    Ok(())
}

fn write_mosaic(svg: &mut impl Write, mosaic: &Mosaic) -> fmt::Result {
    let Area { left, top, width, height } = mosaic.area;
    if mosaic.inks.len() > MAX_VECTOR_CELLS {
        let image = super::png::encode(&mosaic.inks, mosaic.columns);
        let image = STANDARD.encode(image.expect("a mosaic has whole rows, and fits in memory"));
        return writeln!(
            svg,
            "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{image}\"/>"
        );
    }
    let (across, down) = (width / mosaic.columns as f32, height / mosaic.rows() as f32);
    let place = format!("matrix({across} 0 0 {down} {left} {top})");
    writeln!(svg, r#"<g transform="{place}" shape-rendering="crispEdges">"#)?;
    for (y, row) in mosaic.inks.chunks(mosaic.columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let (length, ink) = (run.len(), hex(run[0]));
            writeln!(svg, r#"<rect x="{x}" y="{y}" width="{length}" height="1" fill="{ink}"/>"#)?;
            x += length;
        }
    }
    writeln!(svg, "</g>")
}

fn data(path: &Path) -> impl fmt::Display {
    fmt::from_fn(|f| {
        for segment in path.segments() {
            let (command, points): (_, &[_]) = match segment {
                PathSegment::MoveTo(to) => ('M', &[to]),
                PathSegment::LineTo(to) => ('L', &[to]),
                PathSegment::QuadTo(by, to) => ('Q', &[by, to]),
                PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
                PathSegment::Close => ('Z', &[]),
            };
            f.write_char(command)?;
            for point in points {
                write!(f, "{},{} ", short(point.x), short(point.y))?;
            }
        }
        Ok(())
    })
}

fn hex([red, green, blue]: Ink) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
