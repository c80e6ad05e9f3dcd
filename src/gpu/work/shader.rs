//! Composes a shader from the files of `shaders/`.
//!
//! A file names what it uses in `#import` lines, such as `#import common::grid::load_texel` for
//! `shaders/common/grid.wgsl`. The host specialises it with values that it reads as `#{NAME}` or tests
//! with `#if`. naga_oil resolves both, and the result is plain WGSL for any backend or browser.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use naga::back::wgsl::{WriterFlags, write_string};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, ComposerError, NagaModuleDescriptor, ShaderDefValue,
    get_preprocessor_data,
};

use crate::gpu::Gpu;

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// A file of `shaders/` that has entry points, and all that specialises it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    /// As in an import: `edit::sow` is `shaders/edit/sow.wgsl`.
    pub name: &'static str,
    pub values: Vec<(&'static str, ShaderDefValue)>,
    /// A module's name, and generated code that takes the place of its file.
    pub generated: Option<(&'static str, String)>,
}

impl Shader {
    pub fn new(name: &'static str) -> Self {
        Self { name, values: Vec::new(), generated: None }
    }

    pub fn with_flag(mut self, name: &'static str, value: bool) -> Self {
        self.values.push((name, ShaderDefValue::Bool(value)));
        self
    }

    pub fn with_number(mut self, name: &'static str, value: u32) -> Self {
        self.values.push((name, ShaderDefValue::UInt(value)));
        self
    }

    pub fn compile(&self, gpu: &Gpu) -> wgpu::ShaderModule {
        let read = |module: &str| self.text_of(module);
        #[cfg(test)]
        let read = |module: &str| gpu.tamper.iter().fold(read(module), |text, it| it(self, text));
        let source = wgpu::ShaderSource::Wgsl(self.compose(&read).into());
        gpu.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }

    /// The shader as the device gets it.
    pub fn to_wgsl(&self) -> String {
        self.compose(&|module| self.text_of(module))
    }

    fn text_of(&self, module: &str) -> String {
        if let Some((_, text)) = self.generated.as_ref().filter(|(name, _)| *name == module) {
            return text.clone();
        }
        let text = FILES.get_file(path_of(module)).and_then(|file| file.contents_utf8());
        text.unwrap_or_else(|| panic!("there is no shaders/{}", path_of(module))).to_owned()
    }

    /// The files are part of the program, and the tests compose each of them. So an error in one is
    /// a bug, and panics with the file and the line.
    fn compose(&self, read: &dyn Fn(&str) -> String) -> String {
        // Making a composer takes longer than using it.
        static COMPOSER: LazyLock<Mutex<Composer>> = LazyLock::new(Mutex::default);
        let composer = &mut *COMPOSER.lock().unwrap_or_else(PoisonError::into_inner);
        let read = &|module: &str| without_comments(&read(module));
        let source = &read(self.name);
        let module = add_imports(composer, source, read, &mut BTreeSet::new()).and_then(|()| {
            let shader_defs =
                self.values.iter().map(|&(name, value)| (name.into(), value)).collect();
            let file_path = &path_of(self.name);
            let main =
                NagaModuleDescriptor { source, file_path, shader_defs, ..Default::default() };
            Ok(composer.make_naga_module(main)?)
        });
        let module = module.unwrap_or_else(|error| panic!("{}", error.emit_to_string(composer)));
        let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module);
        let info = info.expect("the composer has validated the module");
        write_string(&module, &info, WriterFlags::empty()).expect("the module was read from WGSL")
    }
}

/// The composer goes through the text many times, with a slow regex engine, so it is given only the
/// code. The lines keep their numbers.
fn without_comments(text: &str) -> String {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or(line).trim());
    code.flat_map(|line| [line, "\n"]).collect()
}

fn path_of(module: &str) -> String {
    module.replace("::", "/") + ".wgsl"
}

/// Gives the composer each module that `source` imports, after those that this imports in turn.
fn add_imports(
    composer: &mut Composer,
    source: &str,
    read: &dyn Fn(&str) -> String,
    added: &mut BTreeSet<String>,
) -> Result<(), Box<ComposerError>> {
    for module in get_preprocessor_data(source).1.into_iter().map(|import| import.import) {
        if added.insert(module.clone()) {
            let (source, file_path) = (&read(&module), &path_of(&module));
            add_imports(composer, source, read, added)?;
            let as_name = Some(module);
            let file =
                ComposableModuleDescriptor { source, file_path, as_name, ..Default::default() };
            composer.add_composable_module(file)?;
        }
    }
    Ok(())
}

/// Checks, with no device, that a Rust struct is laid out as its namesake in a shader is.
#[cfg(test)]
macro_rules! assert_same_layout {
    ($shader:expr, $name:ident { $($field:ident),* }) => {
        assert_eq!(
            $crate::gpu::shader::struct_layout(&$shader, stringify!($name)),
            (vec![$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),*], size_of::<$name>()),
        )
    };
}
#[cfg(test)]
pub(crate) use assert_same_layout;

/// The offset of each member of a WGSL struct, and the struct's size.
#[cfg(test)]
pub fn struct_layout(shader: &Shader, name: &str) -> (Vec<(String, usize)>, usize) {
    let source = shader.clone().with_number("WORKGROUP", 64).to_wgsl();
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    // The name of an imported struct has its module's added to it.
    let is_named =
        |ty: &&naga::Type| ty.name.iter().any(|it| it.split("X_naga_oil").next() == Some(name));
    let found = module.types.iter().map(|(_, ty)| ty).find(is_named).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else {
        panic!("{name} is no struct")
    };
    (members.iter().map(|m| (m.name.clone().unwrap(), m.offset as usize)).collect(), *span as usize)
}
