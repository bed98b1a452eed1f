//! A scene as SVG 1.1 that refers to nothing outside itself.

use std::fmt::{self, Write};

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tiny_skia::{Path, PathSegment};

use super::scene::{Area, Ink, Mosaic, Scene, Shape, WIDTH};

/// A mosaic with more cells is embedded as a PNG.
const MAX_VECTOR_CELLS: usize = 100 * 100;

pub fn render(scene: &Scene, width: u32) -> Result<String> {
    let (height, page_height) = (scene.pixel_height(width), scene.height);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {page_height}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    );
    writeln!(svg, "<title>{}</title>", escaped(&scene.title))?;
    writeln!(svg, r##"<rect width="{WIDTH}" height="{page_height}" fill="#fff"/>"##)?;
    write_shapes(&mut svg, &scene.shapes)?;
    Ok(svg + "</svg>\n")
}

fn write_shapes(svg: &mut String, shapes: &[Shape]) -> Result<()> {
    for (index, shape) in shapes.iter().enumerate() {
        match shape {
            Shape::Fill(path, ink) => {
                writeln!(svg, r#"<path fill="{}" d="{}"/>"#, hex(*ink), data(path))?;
            }
            Shape::Stroke(path, ink, width) => {
                let pen = format!(r#"stroke="{}" stroke-width="{}""#, hex(*ink), short(*width));
                writeln!(svg, r#"<path fill="none" {pen} d="{}"/>"#, data(path))?;
            }
            Shape::Text(path, ink, words) => {
                let (words, ink) = (escaped(words), hex(*ink));
                writeln!(svg, r#"<path aria-label="{words}" fill="{ink}" d="{}"/>"#, data(path))?;
            }
            Shape::Mosaic(mosaic) => write_mosaic(svg, mosaic)?,
            Shape::Copies(shapes, points) => {
                writeln!(svg, r#"<defs><g id="s{index}">"#)?;
                write_shapes(svg, shapes)?;
                writeln!(svg, "</g></defs>")?;
                for &(x, y) in points {
                    let (x, y) = (short(x), short(y));
                    writeln!(svg, r##"<use xlink:href="#s{index}" x="{x}" y="{y}"/>"##)?;
                }
            }
        }
    }
    Ok(())
}

fn write_mosaic(svg: &mut String, mosaic: &Mosaic) -> Result<()> {
    let Area { left, top, width, height } = mosaic.area;
    if mosaic.inks.len() > MAX_VECTOR_CELLS {
        let image = STANDARD.encode(super::png::encode(&mosaic.inks, mosaic.columns)?);
        return Ok(writeln!(
            svg,
            "<image x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{image}\"/>"
        )?);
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
    Ok(writeln!(svg, "</g>")?)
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

fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn hex([red, green, blue]: Ink) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
