//! A stand-in for `libvulkan.so.1` that passes each call on to the real one, until it is told to
//! fail as a driver does. `tests/product/faulty_driver.rs` compiles it and gives the orders.
//!
//! An order is the file `$FAULTY_VULKAN_ORDERS`, which holds `FAULT FUNCTION N`: the fault strikes
//! in the call of that function that follows N more, and the file is then removed.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::{env, fs, mem};

/// A handle, a pointer or an integer. On 64-bit Linux all are passed alike.
type Word = usize;
type GetAddress = unsafe extern "C" fn(Word, *const c_char) -> Word;
type Function = unsafe extern "C" fn(Word, Word, Word, Word, Word, Word) -> c_int;

const OUT_OF_DEVICE_MEMORY: c_int = -2;
const INITIALIZATION_FAILED: c_int = -3;
const DEVICE_LOST: c_int = -4;

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Word;
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    /// The device does no more work. A new one is sound.
    Lost,
    /// The same, and there is no new one.
    Gone,
    /// The device gives no more memory. A new one does.
    Full,
    /// Each new device is lost at the same call.
    Doomed,
}

struct Driver {
    /// The real functions, by name.
    real: Vec<(&'static str, Word)>,
    /// The latest device. Lifescope works with one at a time.
    device: Word,
    fault: Option<Fault>,
    /// The calls that the present order has let pass.
    passed: u64,
}

fn driver() -> MutexGuard<'static, Driver> {
    static DRIVER: Mutex<Driver> =
        Mutex::new(Driver { real: Vec::new(), device: 0, fault: None, passed: 0 });
    DRIVER.lock().unwrap()
}

impl Driver {
    fn real(&self, name: &str) -> Word {
        self.real.iter().rfind(|known| known.0 == name).unwrap().1
    }

    fn function(&self, name: &str) -> Function {
        // SAFETY: no function that is wrapped takes more than six words.
        unsafe { mem::transmute(self.real(name)) }
    }

    fn obey(&mut self, called: &str) -> Option<()> {
        let path = env::var_os("FAULTY_VULKAN_ORDERS")?;
        let order = fs::read_to_string(&path).ok()?;
        let [fault, function, calls] = order.split(' ').collect::<Vec<_>>().try_into().ok()?;
        self.passed += u64::from(function == called);
        if function != called || self.passed <= calls.parse().ok()? {
            return None;
        }
        let fault = match fault {
            "lost" => Fault::Lost,
            "gone" => Fault::Gone,
            "full" => Fault::Full,
            "doomed" => Fault::Doomed,
            _ => return None,
        };
        (self.fault, self.passed) = (Some(fault), 0);
        // The program may now free what the real device is still working on.
        // SAFETY: the device is alive, and the lock keeps other threads off its queue.
        unsafe { self.function("vkDeviceWaitIdle")(self.device, 0, 0, 0, 0, 0) };
        (fault != Fault::Doomed).then(|| fs::remove_file(path).ok())?
    }

    fn refusal(&self, name: &str) -> Option<c_int> {
        let allocates = ["vkAllocateMemory", "vkCreateBuffer", "vkCreateImage"].contains(&name);
        match (self.fault?, name) {
            (Fault::Gone, "vkCreateDevice") => Some(INITIALIZATION_FAILED),
            (_, "vkCreateDevice") => None,
            (Fault::Full, _) => allocates.then_some(OUT_OF_DEVICE_MEMORY),
            _ => (!allocates).then_some(DEVICE_LOST),
        }
    }
}

unsafe fn call(name: &str, [a, b, c, d, e, f]: [Word; 6]) -> c_int {
    let mut driver = driver();
    if driver.fault.is_none() {
        driver.obey(name);
    }
    if let Some(error) = driver.refusal(name) {
        return error;
    }
    let function = driver.function(name);
    // A call that waits must not hold up the other threads.
    let driver = (!name.contains("Wait") && !name.contains("Acquire")).then_some(driver);
    // SAFETY: the arguments are the caller's own.
    let result = unsafe { function(a, b, c, d, e, f) };
    if let (Some(mut driver), "vkCreateDevice", 0) = (driver, name, result) {
        // SAFETY: the last argument is where the new device was put.
        (driver.device, driver.fault) = (unsafe { *(d as *const Word) }, None);
    }
    result
}

/// The function to hand out for a real one.
unsafe fn wrap(name: *const c_char, real: Word) -> Word {
    macro_rules! wrappers {
        ($($name:literal),*) => {[$({
            unsafe extern "C" fn wrapper(a: Word, b: Word, c: Word, d: Word, e: Word, f: Word) -> c_int {
                // SAFETY: the arguments are the caller's own.
                unsafe { call($name, [a, b, c, d, e, f]) }
            }
            ($name, wrapper as Function as Word)
        }),*]};
    }
    let wrappers = wrappers![
        "vkCreateDevice",
        "vkAllocateMemory",
        "vkCreateBuffer",
        "vkCreateImage",
        "vkCreateSwapchainKHR",
        "vkQueueSubmit",
        "vkQueuePresentKHR",
        "vkAcquireNextImageKHR",
        "vkGetSemaphoreCounterValue",
        "vkGetFenceStatus",
        "vkWaitSemaphores",
        "vkWaitForFences",
        "vkDeviceWaitIdle"
    ];
    let own = ("vkGetDeviceProcAddr", get_device_address as GetAddress as Word);
    // SAFETY: Vulkan's names are C strings.
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    match wrappers.into_iter().chain([own]).find(|known| known.0 == name && real != 0) {
        Some((name, wrapper)) => {
            driver().real.push((name, real));
            wrapper
        }
        None => real,
    }
}

unsafe extern "C" fn get_device_address(device: Word, name: *const c_char) -> Word {
    let real = driver().real("vkGetDeviceProcAddr");
    // SAFETY: that is its type, and the arguments are the caller's own.
    unsafe { wrap(name, mem::transmute::<Word, GetAddress>(real)(device, name)) }
}

#[unsafe(export_name = "vkGetInstanceProcAddr")]
unsafe extern "C" fn get_instance_address(instance: Word, name: *const c_char) -> Word {
    static REAL: OnceLock<GetAddress> = OnceLock::new();
    let real = REAL.get_or_init(|| {
        const RTLD_NOW: c_int = 2;
        let path = CString::new(env::var("FAULTY_VULKAN_LOADER").unwrap()).unwrap();
        // SAFETY: the file is Vulkan's loader, whose function has this type.
        unsafe {
            let address = dlsym(dlopen(path.as_ptr(), RTLD_NOW), c"vkGetInstanceProcAddr".as_ptr());
            mem::transmute::<Word, GetAddress>(address)
        }
    });
    // SAFETY: the arguments are the caller's own.
    unsafe { wrap(name, real(instance, name)) }
}
