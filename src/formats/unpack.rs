//! Gets at the text of a file: undoes gzip and UTF-16, and refuses what is not text.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

use super::error::Cause;
use super::limits::Allowance;

pub type Stream<'a> = Box<dyn Read + 'a>;

/// Enough to hold the mark of a tar archive.
const HEAD_BYTES: u64 = 512;
/// A web server may compress a file that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;

/// The file's text, in UTF-8 or an 8-bit encoding.
pub fn text<'a>(source: impl Read + 'a, allowance: &Allowance) -> Result<Stream<'a>, Cause> {
    let mut stream: Stream = Box::new(Counted { source, allowance: allowance.clone() });
    for _ in 0..=MAX_GZIP_LAYERS {
        let mut head = Vec::new();
        stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        stream = Box::new(Cursor::new(head.clone()).chain(stream));
        if head.starts_with(b"\x1f\x8b") {
            let decoder = MultiGzDecoder::new(stream);
            stream = Box::new(Gunzip { decoder, unpacked: 0, allowance: allowance.clone() });
            continue;
        }
        if let Some((what, remedy)) = other_kind(&head) {
            return Err(Cause::OtherKind { what, remedy });
        }
        if let Some(encoding) = utf16(&head) {
            let decoder = Some(encoding.new_decoder());
            let source = BufReader::new(stream);
            return Ok(Box::new(Utf16 { source, decoder, decoded: Cursor::default() }));
        }
        if is_binary(&head) {
            let remedy = "check that it is the right file";
            return Err(Cause::OtherKind { what: "binary data", remedy });
        }
        return Ok(stream);
    }
    Err(Cause::OtherKind { what: "gzip within gzip within gzip", remedy: "unpack it first" })
}

/// What the file is and what to do about it, if its first bytes give it away.
fn other_kind(head: &[u8]) -> Option<(&'static str, &'static str)> {
    const UNPACK: &str = "unpack it, and open a pattern from inside";
    const IMAGE: &str = "download the pattern's RLE instead of its picture";
    const DOCUMENT: &str = "copy the pattern into a plain text file";
    let at = |offset: usize, mark: &[u8]| head.get(offset..).is_some_and(|h| h.starts_with(mark));
    Some(match head {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => ("a zip archive", UNPACK),
        _ if at(257, b"ustar") && head.contains(&0) => ("a tar archive", UNPACK),
        _ if at(0, b"7z\xbc\xaf") => ("a 7-Zip archive", UNPACK),
        _ if at(0, b"Rar!\x1a") => ("a RAR archive", UNPACK),
        _ if at(0, b"\xfd7zXZ") => ("an xz archive", UNPACK),
        _ if at(0, b"BZh") && at(4, b"1AY") => ("a bzip2 archive", UNPACK),
        _ if at(0, b"\x28\xb5\x2f\xfd") => ("a Zstandard archive", UNPACK),
        _ if at(0, b"\x89PNG") => ("a PNG image", IMAGE),
        _ if at(0, b"\xff\xd8\xff") => ("a JPEG image", IMAGE),
        _ if at(0, b"GIF87a") || at(0, b"GIF89a") => ("a GIF image", IMAGE),
        _ if at(0, b"RIFF") && at(8, b"WEBP") => ("a WebP image", IMAGE),
        _ if at(0, b"BM") && at(6, b"\0\0\0\0") => ("a BMP image", IMAGE),
        _ if at(0, b"II*\0") || at(0, b"MM\0*") => ("a TIFF image", IMAGE),
        _ if at(0, b"%PDF-") => ("a PDF document", DOCUMENT),
        _ if at(0, b"{\\rtf") => ("a rich text (RTF) document", DOCUMENT),
        _ if at(0, b"\xd0\xcf\x11\xe0") => ("an Office document", DOCUMENT),
        _ if at(0, b"\xff\xfe\0\0") || at(0, b"\0\0\xfe\xff") => {
            ("text in UTF-32", "save it as UTF-8")
        }
        _ => return None,
    })
}

/// A text may have a stray control character, or zeros as padding at its end.
fn is_binary(head: &[u8]) -> bool {
    let length = head.iter().rposition(|&byte| byte != 0).map_or(head.len(), |last| last + 1);
    let controls =
        head[..length].iter().filter(|byte| **byte < b' ' && !byte.is_ascii_whitespace());
    controls.count() > 2 + length / 32
}

/// UTF-16 shows by its byte order mark, or by the zero in most pairs of bytes.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return Some(encoding).filter(|encoding| *encoding != encoding_rs::UTF_8);
    }
    let is_mostly_ascii = |low: usize| {
        let ascii = head.chunks_exact(2).filter(|pair| pair[low] != 0 && pair[1 - low] == 0);
        ascii.count() * 4 > head.len()
    };
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|(low, _)| is_mostly_ascii(*low)).map(|e| e.1)
}

struct Counted<R> {
    source: R,
    allowance: Allowance,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.source.read(buffer);
        let count = result.map_err(|error| io::Error::new(error.kind(), Cause::Io(error)))?;
        self.allowance.add_file_bytes(count);
        Ok(count)
    }
}

struct Gunzip<'a> {
    decoder: MultiGzDecoder<Stream<'a>>,
    unpacked: u64,
    allowance: Allowance,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            _ if error.get_ref().is_some_and(|inner| inner.is::<Cause>()) => error,
            ErrorKind::UnexpectedEof => io::Error::other(Cause::CutGzip),
            _ => io::Error::other(Cause::DamagedGzip(error)),
        })?;
        self.unpacked += count as u64;
        self.allowance.check_unpacked(self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}

struct Utf16<'a> {
    source: BufReader<Stream<'a>>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    decoded: Cursor<Vec<u8>>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let has_ended = bytes.is_empty();
            let mut text = String::with_capacity(2 * bytes.len() + 16);
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, has_ended);
            self.source.consume(used);
            self.decoded = Cursor::new(text.into_bytes());
            self.decoder.take_if(|_| has_ended);
        }
        self.decoded.read(buffer)
    }
}
