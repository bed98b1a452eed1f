//! Pictures of boards, staircases and walks. Each is built as one `Scene` of shapes, which is then
//! written as PNG or SVG. Letters become outlines of a built-in font, so no system font matters.

mod axes;
mod board;
mod png;
mod scene;
mod staircase;
mod svg;
mod text;
mod walk;

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::board::board;
use self::scene::Scene;
pub use self::staircase::staircase;
pub use self::walk::{Trace, walk};
use crate::files::{WholeFile, write_whole};

const SIZES: RangeInclusive<usize> = 64..=8192;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Draw the result, as PNG or SVG by the file's ending
    #[arg(long, global = true, value_name = "FILE")]
    pub picture: Option<PathBuf>,

    /// The picture's width, from 64 to 8192 [default: 2000 for PNG, 1000 for SVG]
    #[arg(long, global = true, value_name = "PIXELS", allow_negative_numbers = true)]
    #[arg(value_parser = parse_size)]
    pub size: Option<u32>,
}

fn parse_size(text: &str) -> Result<u32> {
    checked_size(crate::numbers::parse_count(text)?)
}

fn checked_size(size: usize) -> Result<u32> {
    let (least, most) = SIZES.into_inner();
    ensure!(SIZES.contains(&size), "a picture's size is from {least} to {most} pixels, not {size}");
    Ok(size as u32)
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Png,
    Svg,
}

/// Where a picture will go. Make it before long work starts, so that a bad name fails at once.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    format: Format,
    width: u32,
}

impl Target {
    pub fn new(path: &Path, size: Option<u32>) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (format, usual_size) = match ending.to_str() {
            Some("png") => (Format::Png, 2000),
            Some("svg") => (Format::Svg, 1000),
            _ => bail!("cannot draw {}: a picture's name ends in .png or .svg", path.display()),
        };
        let width = checked_size(size.unwrap_or(usual_size) as usize)?;
        drop(WholeFile::create(path)?);
        Ok(Self { path: path.to_owned(), format, width })
    }

    /// How many pixels can be told apart along so many units of the page.
    fn pixels_along(&self, length: f32) -> usize {
        let zoom = match self.format {
            Format::Png => 1.0,
            Format::Svg => 2.0,
        };
        (length / scene::WIDTH * self.width as f32 * zoom) as usize
    }

    fn write(&self, scene: &Scene) -> Result<()> {
        let bytes = match self.format {
            Format::Png => png::render(scene, self.width),
            Format::Svg => svg::render(scene, self.width).map(String::into_bytes),
        };
        let bytes = bytes.with_context(|| format!("cannot draw {}", self.path.display()))?;
        write_whole(&self.path, &bytes)
    }
}
