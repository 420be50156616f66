#include "core/system.hpp"

#include <cpuid.h>
#include <fcntl.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <link.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "core/format.hpp"
#include "fulgor/error.hpp"

namespace fulgor::system {
namespace {

void add_output(std::string& output, std::string_view more) {
  constexpr std::size_t kMaxKept = 1 << 16;
  output += more;
  if (output.size() > kMaxKept) output.erase(0, output.size() - kMaxKept);
}

}  // namespace

#ifdef _WIN32

Library::Library(const std::string& name) : handle_(LoadLibraryW(std::filesystem::path(name).c_str())) {
  if (handle_ == nullptr) throw DeviceError(formatted("{}: {}", name, std::system_category().message(GetLastError())));
}

void* Library::symbol(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(HMODULE(handle_), name));
}

static std::filesystem::path module_file(HMODULE module) {
  std::wstring path(32'768, 0);
  path.resize(GetModuleFileNameW(module, path.data(), DWORD(path.size())));
  return path;
}

std::filesystem::path Library::file() const { return module_file(HMODULE(handle_)); }
std::filesystem::path program_file() { return module_file(nullptr); }

std::filesystem::path library_file() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<LPCWSTR>(&add_output), &module);
  return module_file(module);
}

/// As the C runtime splits a command line: backslashes are doubled before a quote, and nowhere else.
static std::wstring quoted(const std::wstring& word) {
  std::wstring text = L"\"";
  std::size_t slashes = 0;
  for (const wchar_t c : word) {
    if (c == L'"') text.append(slashes + 1, L'\\');
    slashes = c == L'\\' ? slashes + 1 : 0;
    text += c;
  }
  return text.append(slashes, L'\\') + L'"';
}

struct Child {
  HANDLE process = nullptr, output = nullptr, input = nullptr;
};

namespace {

Child start_child(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments,
                  bool is_fed) {
  std::wstring line = quoted(program.native());
  for (const auto& argument : arguments) line += L' ' + quoted(argument.native());
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  Child child;
  HANDLE from = nullptr, to = nullptr;
  PROCESS_INFORMATION process{};
  bool started =
      CreatePipe(&child.output, &to, &inherited, 0) && (!is_fed || CreatePipe(&from, &child.input, &inherited, 0));
  if (started) {
    SetHandleInformation(child.output, HANDLE_FLAG_INHERIT, 0);
    if (is_fed) SetHandleInformation(child.input, HANDLE_FLAG_INHERIT, 0);
    STARTUPINFOW start{
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = from, .hStdOutput = to, .hStdError = to};
    started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, is_fed ? CREATE_NEW_PROCESS_GROUP : 0,
                             nullptr, nullptr, &start, &process);
  }
  const DWORD error = GetLastError();
  for (const HANDLE handle : {from, to, started ? process.hThread : child.output, started ? nullptr : child.input})
    if (handle != nullptr) CloseHandle(handle);
  if (error == ERROR_FILE_NOT_FOUND && !started) throw std::system_error(ENOENT, std::generic_category());
  if (!started) throw std::system_error(int(error), std::system_category());
  child.process = process.hProcess;
  return child;
}

bool feed(const Child& child, std::span<const std::byte> bytes) {
  for (DWORD size = 0; !bytes.empty(); bytes = bytes.subspan(size))
    if (!WriteFile(child.input, bytes.data(), DWORD(std::min<std::size_t>(bytes.size(), 1 << 20)), &size, nullptr))
      return false;
  return true;
}

void end_input(const Child& child) { CloseHandle(child.input); }

Ending await(const Child& child) {
  Ending ending;
  std::array<char, 4096> piece{};
  for (DWORD size = 0; ReadFile(child.output, piece.data(), DWORD(piece.size()), &size, nullptr);)
    add_output(ending.output, {piece.data(), size});
  CloseHandle(child.output);
  DWORD status = 0;
  WaitForSingleObject(child.process, INFINITE);
  GetExitCodeProcess(child.process, &status);
  CloseHandle(child.process);
  ending.status = int(status);
  ending.crashed = status >= 0xC0000000;
  return ending;
}

}  // namespace

std::string cuda_driver_name() { return "nvcuda.dll"; }
std::string nvrtc_name(int major) { return formatted("nvrtc64_{}0_0.dll", major); }
std::string nvrtc_builtins_name(int major, int minor) { return formatted("nvrtc-builtins64_{}{}.dll", major, minor); }

std::optional<std::filesystem::path> cache_home() { return environment("LOCALAPPDATA"); }

void* allocate_dense(std::size_t bytes) { return std::malloc(bytes); }

std::uint64_t physical_memory_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::optional<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const HANDLE file = CreateFileW((folder / ".fulgor-lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (file != INVALID_HANDLE_VALUE) return FolderLock(file, CloseHandle);
  if (GetLastError() == ERROR_SHARING_VIOLATION) return std::nullopt;
  return FolderLock();
}

namespace {
int open_to_flush(const std::filesystem::path& file) { return _wopen(file.c_str(), O_WRONLY); }
int fsync(int descriptor) { return _commit(descriptor); }
}  // namespace

#else

Library::Library(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw DeviceError(dlerror());
}

void* Library::symbol(const char* name) const { return dlsym(handle_, name); }

std::filesystem::path Library::file() const {
  link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return std::filesystem::path(map->l_name).lexically_normal();
}

std::filesystem::path program_file() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path library_file() {
  Dl_info symbol{};
  link_map* map = nullptr;
  dladdr1(reinterpret_cast<void*>(&add_output), &symbol, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP);
  if (map == nullptr || *map->l_name == 0) return program_file();
  std::error_code ignored;
  return std::filesystem::canonical(map->l_name, ignored);
}

struct Child {
  pid_t process = 0;
  int output = -1, input = -1;
};

namespace {

Child start_child(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments,
                  bool is_fed) {
  std::vector<char*> words{const_cast<char*>(program.c_str())};
  for (const auto& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  std::array<int, 2> output{-1, -1}, input{-1, -1};
  pid_t process = 0;
  int error = 0;
  // The input is a socket, since only that can be written without SIGPIPE.
  if (pipe2(output.data(), O_CLOEXEC) != 0 ||
      (is_fed && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) != 0)) {
    error = errno;
  } else {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (is_fed) {
      posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
      posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    } else {
      posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    error = posix_spawnp(&process, program.c_str(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
  }
  for (const int end : {output[1], input[0], error != 0 ? output[0] : -1, error != 0 ? input[1] : -1})
    if (end >= 0) close(end);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return {process, output[0], input[1]};
}

bool feed(const Child& child, std::span<const std::byte> bytes) {
  for (ssize_t size = 0; !bytes.empty(); bytes = bytes.subspan(size)) {
    size = TEMP_FAILURE_RETRY(send(child.input, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (size < 0) return false;
  }
  return true;
}

void end_input(const Child& child) { close(child.input); }

Ending await(const Child& child) {
  Ending ending;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(child.output, piece.data(), piece.size()))) > 0;)
    add_output(ending.output, {piece.data(), std::size_t(size)});
  close(child.output);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child.process, &status, 0));
  ending.crashed = WIFSIGNALED(status);
  ending.status = ending.crashed ? WTERMSIG(status) : WEXITSTATUS(status);
  return ending;
}

}  // namespace

// The bare libcuda.so may be missing, or be the toolkit's stub.
std::string cuda_driver_name() { return "libcuda.so.1"; }
std::string nvrtc_name(int major) { return formatted("libnvrtc.so.{}", major); }
std::string nvrtc_builtins_name(int major, int minor) { return formatted("libnvrtc-builtins.so.{}.{}", major, minor); }

std::optional<std::filesystem::path> cache_home() {
  if (const auto folder = environment("XDG_CACHE_HOME")) return *folder;
  if (const auto home = environment("HOME")) return std::filesystem::path(*home) / ".cache";
  return std::nullopt;
}

void* allocate_dense(std::size_t bytes) {
  constexpr std::size_t kCacheLine = 64, kHugePage = 2 << 20;
  const bool is_large = bytes >= 2 * kHugePage;
  void* memory = nullptr;
  if (posix_memalign(&memory, is_large ? kHugePage : kCacheLine, bytes) != 0) return nullptr;
  if (is_large) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

std::uint64_t physical_memory_bytes() { return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

std::optional<FolderLock> lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return FolderLock();
  FolderLock lock(nullptr, [descriptor](void* /*nothing*/) {
    flock(descriptor, LOCK_UN);  // Closing would not do if a forked process has the descriptor too.
    close(descriptor);
  });
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return lock;
}

namespace {
int open_to_flush(const std::filesystem::path& file) { return open(file.c_str(), O_WRONLY | O_CLOEXEC); }
}  // namespace

#endif

Ending run_program(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments) {
  return await(start_child(program, arguments, false));
}

struct FedProgram::Running {
  Child child;
  Ending ending;
  std::thread listener;  ///< A program whose output is not read would stop reading in turn.
};

FedProgram::FedProgram(const std::filesystem::path& program, const std::vector<std::filesystem::path>& arguments)
    : running_(std::make_unique<Running>()) {
  running_->child = start_child(program, arguments, true);
  running_->listener = std::thread([&running = *running_] { running.ending = await(running.child); });
}

FedProgram::~FedProgram() { finish(); }

bool FedProgram::write(std::span<const std::byte> bytes) {
  return running_->listener.joinable() && feed(running_->child, bytes);
}

Ending FedProgram::finish() {
  if (running_->listener.joinable()) {
    end_input(running_->child);
    running_->listener.join();
  }
  return running_->ending;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == 0) return std::nullopt;
  return value;
}

std::string processor_name() {
  constexpr unsigned kFirstNameLeaf = 0x80000002;
  std::array<unsigned, 13> words{};  // Three leaves of text, and a null.
  for (unsigned i = 0; i < 12; i += 4)
    __get_cpuid(kFirstNameLeaf + i / 4, &words[i], &words[i + 1], &words[i + 2], &words[i + 3]);
  std::string name = reinterpret_cast<const char*>(words.data());
  return name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
}

std::size_t peak_memory() {
#ifdef _WIN32
  return 0;
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::size_t(usage.ru_maxrss) << 10;
#endif
}

void end_with_parent() {
#ifndef _WIN32
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A parent that ended while this program was being loaded has left the pipe of its output without a reader.
  if (pollfd output{STDOUT_FILENO}; poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0) std::_Exit(1);
#endif
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void flush_to_disk(const std::filesystem::path& file) {
  const int descriptor = open_to_flush(file);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

}  // namespace fulgor::system
