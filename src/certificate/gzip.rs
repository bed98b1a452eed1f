//! Whole gzip members (RFC 1952), none of which a reader could take for a bomb.

use std::io;

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, TDEFLStatus, compress_to_output,
    create_comp_flags_from_zip_params,
};

use super::MAX_EXPANSION;

/// Deflate, no name, no time, unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Repeats,
    /// Huffman codes alone. In noise, chance repeats cost more than they save.
    Frequencies,
}

pub fn member(bytes: &[u8], packing: Packing) -> io::Result<Vec<u8>> {
    let strategy = match packing {
        Packing::Repeats => CompressionStrategy::Default,
        Packing::Frequencies => CompressionStrategy::HuffmanOnly,
    };
    let flags = create_comp_flags_from_zip_params(2, 0, strategy as i32);
    let mut member = HEADER.to_vec();
    let (status, _) =
        compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |more| {
            member.extend(more);
            true
        });
    if status != TDEFLStatus::Done {
        return Err(io::Error::other("cannot compress the certificate"));
    }
    if packing == Packing::Repeats && bytes.len() as u64 > member.len() as u64 * MAX_EXPANSION / 2 {
        return self::member(bytes, Packing::Frequencies);
    }
    Ok(with_trailer(member, bytes))
}

/// A short line, uncompressed, so that its bytes are the same with any compressor.
pub fn stored_line(line: &str) -> Vec<u8> {
    let bytes = [line.as_bytes(), b"\n"].concat();
    let length = bytes.len() as u16;
    let member = [&HEADER[..], &[1], &length.to_le_bytes(), &(!length).to_le_bytes(), &bytes];
    with_trailer(member.concat(), &bytes)
}

fn with_trailer(mut member: Vec<u8>, bytes: &[u8]) -> Vec<u8> {
    member.extend(crc32fast::hash(bytes).to_le_bytes());
    member.extend((bytes.len() as u32).to_le_bytes());
    member
}
