//! NumPy's `.npy` format, version 1.0.

use std::io::{self, Write};

/// Starts an array of this element type, such as `<f4`, whose elements follow in C order.
pub(super) fn write_header(file: &mut dyn Write, element: &str, shape: &[usize]) -> io::Result<()> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let shape = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let text = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape}), }}");
    // The data starts on a multiple of 64 bytes, after a newline.
    let length = (MAGIC.len() + 2 + text.len() + 1).next_multiple_of(64) - MAGIC.len() - 2;
    file.write_all(MAGIC)?;
    file.write_all(&(length as u16).to_le_bytes())?;
    writeln!(file, "{text:<width$}", width = length - 1)
}
