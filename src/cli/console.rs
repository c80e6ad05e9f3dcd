//! The console of Windows.
//!
//! Lifescope is a console program, so that a shell waits for it and shows what it prints. A double
//! click should show no console. From Windows 11 24H2 on, `packaging/lifescope.manifest` sees to that,
//! and before it the window lets go of the console at once.

use std::io::{IsTerminal, stderr};
use std::os::windows::io::AsRawHandle;
use std::time::Duration;

use windows_sys::Win32::System::Console::{
    CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};

/// Closes the console, if it was opened for this process alone.
pub fn leave_if_alone() {
    // SAFETY: the list has room for the one id that is asked for. No handle is in use yet.
    unsafe {
        if GetConsoleProcessList(&mut 0, 1) == 1 && stderr().is_terminal() {
            FreeConsole();
            // Their numbers would be given to the next files that are opened.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// Shows an error in a box, if there is nowhere to print it.
pub fn show_if_absent(error: &str) {
    if stderr().as_raw_handle().is_null() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Lifescope").set_description(error).show();
    }
}

/// Has the closing of the console count as an interrupt. Windows ends the process as soon as a handler
/// returns from that, and the handler of `ctrlc` returns at once. One that waits is given five seconds.
pub fn hold_closing() {
    extern "system" fn handle(event: u32) -> i32 {
        if event != CTRL_CLOSE_EVENT {
            return 0;
        }
        super::interrupt::request();
        std::thread::sleep(Duration::from_secs(60));
        1
    }
    // SAFETY: the function lives as long as the program. The latest handler is called first.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}
