//! A scene as pixels.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::scene::{Ink, Mosaic, SIDE, Scene, Shape};
use super::text::outline;
use crate::Result;
use crate::error::Context;

pub fn render(scene: &Scene, size: u32) -> Result<Vec<u8>> {
    let [width, height] = scene.pixels(size);
    let mut page = Pixmap::new(width, height).context("the page is empty")?;
    page.fill(Color::WHITE);
    let scale = size as f32 / SIDE;
    draw(&mut page, &scene.shapes, Transform::from_scale(scale, scale));
    let (pixels, _) = page.data().as_chunks();
    let inks: Vec<_> = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Ok(encode(&inks, width as usize)?)
}

/// Encodes pixels that are given row by row.
pub fn encode(inks: &[Ink], width: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (inks.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours compress best, and fastest, as they are.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(inks.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

fn draw(page: &mut Pixmap, shapes: &[Shape], place: Transform) {
    for shape in shapes {
        match shape {
            Shape::Fill(path, ink) => {
                page.fill_path(path, &paint(*ink), FillRule::Winding, place, None);
            }
            Shape::Text(text) => {
                if let Some(path) = outline(text) {
                    page.fill_path(&path, &paint(text.ink), FillRule::Winding, place, None);
                }
            }
            Shape::Stroke(path, ink, width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
                page.stroke_path(path, &paint(*ink), &stroke, place, None);
            }
            Shape::Mosaic(mosaic) => draw_mosaic(page, mosaic, place.sx),
            Shape::Copies(shapes, points) => {
                for &(x, y) in points {
                    draw(page, shapes, place.pre_translate(x, y));
                }
            }
        }
    }
}

fn paint([red, green, blue]: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// Each pixel takes the ink under its centre, which keeps the edges sharp.
fn draw_mosaic(page: &mut Pixmap, mosaic: &Mosaic, scale: f32) {
    let cells_of_pixels = |from: f32, to: f32, cells: usize| {
        let (from, to) = ((from * scale).round() as usize, (to * scale).round() as usize);
        (from..to).map(move |pixel| (pixel, (2 * (pixel - from) + 1) * cells / (2 * (to - from))))
    };
    let (area, width) = (mosaic.area, page.width() as usize);
    let columns: Vec<_> = cells_of_pixels(area.left, area.right(), mosaic.columns).collect();
    let (pixels, _) = page.data_mut().as_chunks_mut();
    for (y, row) in cells_of_pixels(area.top, area.bottom(), mosaic.rows()) {
        for &(x, column) in &columns {
            let [red, green, blue] = mosaic.inks[row * mosaic.columns + column];
            pixels[y * width + x] = [red, green, blue, u8::MAX];
        }
    }
}
