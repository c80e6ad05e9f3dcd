//! Turns the bytes of a file into a stream of UTF-8: it undoes gzip, detects the text encoding,
//! and rejects binary files. Every text file that Lifescope reads is decoded here.

use std::io::{self, Cursor, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use infer::MatcherType;

use super::error::{Cause, ReadError};
use super::limits::Limits;

pub type Stream<'a> = Box<dyn Read + 'a>;

/// A web server may compress a file that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;
/// How much of the start of a file is used to detect its type and its encoding.
const HEAD_BYTES: usize = 1 << 16;

/// Opens a pattern file as UTF-8 text. The bytes that are read from `source` raise the `limits`.
pub fn text<'a>(source: impl Read + 'a, limits: &Limits) -> Result<Stream<'a>, Cause> {
    let mut stream: Stream = Box::new(CountingReader { source, limits: limits.clone() });
    for _ in 0..=MAX_GZIP_LAYERS {
        let (head, bytes) = peek(stream)?;
        if infer::archive::is_gz(&head) {
            let decoder = MultiGzDecoder::new(Box::new(bytes) as Stream);
            stream = Box::new(Gunzip { decoder, unpacked: 0, limits: limits.clone() });
            continue;
        }
        if let Some(other_kind) = by_signature(&head) {
            return Err(other_kind);
        }
        let (head, text) = peek(decode(bytes)?)?;
        return if is_binary(&head) { Err(Cause::NotText) } else { Ok(Box::new(text)) };
    }
    Err(Cause::OtherKind { what: "gzip within gzip within gzip".into(), remedy: "unpack it first" })
}

/// Decodes the source to UTF-8 without a byte order mark, from whichever encoding it is in.
fn decode(source: impl Read) -> io::Result<impl Read> {
    let (head, source) = peek(source)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&head, head.len() < HEAD_BYTES);
    // A few accents say little about a code page, so the guess leans to that of English and French.
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(source))
}

/// Reads the whole text of a small file, in whichever encoding an editor saved it.
pub fn read_text(source: impl Read) -> io::Result<String> {
    io::read_to_string(decode(source)?)
}

/// Reads the text of a file that draws a few grids. Unlike [`read_text`], it undoes gzip, and refuses
/// what is not text or is too long.
pub fn read_printout(source: impl Read) -> Result<String, ReadError> {
    const MAX_BYTES: u64 = 16 << 20;
    let mut bytes = Vec::new();
    let stream = text(source, &Limits::default()).map_err(|cause| cause.at(0))?;
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Cause::from(error).at(0))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Cause::TooMuchText("the text takes more than 16 MiB").at(0));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Returns the first bytes of a source, and a stream that still starts with them.
fn peek(mut source: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(source)))
}

/// The error for a file whose magic number shows it to be a document, an archive or an image.
fn by_signature(head: &[u8]) -> Option<Cause> {
    let kind = infer::get(head)?;
    let (class, remedy) = match (kind.matcher_type(), kind.extension()) {
        (_, "pdf" | "rtf") => ("a document", "copy the pattern into a plain text file"),
        // Some signatures are just two letters, with which a title could start as well.
        _ if !head.iter().any(is_control) => return None,
        (MatcherType::Doc, _) => ("an office document", "save the grid as CSV or as plain text"),
        (MatcherType::Archive, _) => ("an archive", "unpack it, and open a pattern from inside"),
        (MatcherType::Image, _) => ("an image", "download the pattern's RLE instead"),
        _ => return None,
    };
    let what = format!("{class} ({})", kind.extension().to_uppercase());
    Some(Cause::OtherKind { what, remedy })
}

/// Escape is not counted, as it colours what a program prints.
fn is_control(byte: &u8) -> bool {
    *byte < b' ' && !byte.is_ascii_whitespace() && *byte != 0x1b
}

/// Whether there are too many control characters for text. A few stray ones are allowed, and so are
/// zeros that pad the end.
fn is_binary(head: &[u8]) -> bool {
    let length = head.iter().rposition(|&byte| byte != 0).map_or(head.len(), |last| last + 1);
    head[..length].iter().filter(|byte| is_control(byte)).count() > 2 + length / 32
}

/// Reports the bytes that it reads to the [`Limits`], which grow with the size of the file.
struct CountingReader<R> {
    source: R,
    limits: Limits,
}

impl<R: Read> Read for CountingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.source.read(buffer);
        let count = result.map_err(|error| io::Error::new(error.kind(), Cause::Io(error)))?;
        self.limits.add_file_bytes(count);
        Ok(count)
    }
}

/// Decompresses gzip, and fails if the data is damaged or expands like a zip bomb.
struct Gunzip<'a> {
    decoder: MultiGzDecoder<Stream<'a>>,
    unpacked: u64,
    limits: Limits,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            _ if error.get_ref().is_some_and(|inner| inner.is::<Cause>()) => error,
            ErrorKind::UnexpectedEof => io::Error::other(Cause::TruncatedGzip),
            _ => io::Error::other(Cause::DamagedGzip(error)),
        })?;
        self.unpacked += count as u64;
        self.limits.check_unpacked(self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}
