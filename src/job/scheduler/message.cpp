#include "job/scheduler/message.hpp"

#include "core/format.hpp"
#include "device/device.hpp"

namespace fulgor {

Letter failure_letter() {
  const auto letter = [](Fault fault, std::string message) {
    return Letter{{.topic = Topic::failed, .fault = fault}, std::move(message)};
  };
  try {
    throw;
  } catch (const InputError& error) {
    return letter(Fault::input, error.what());
  } catch (const WatchdogReset& error) {
    return letter(Fault::watchdog, error.what());
  } catch (const DeviceError& error) {
    return letter(Fault::device, error.what());
  } catch (const std::bad_alloc&) {
    return letter(Fault::device, "The machine is out of memory.");
  } catch (const std::exception& error) {
    return letter(Fault::other, error.what());
  }
}

void throw_failure(const Letter& failure, const std::string& who) {
  std::string_view message = failure.body;
  if (failure.fault == Fault::input) {  // It ends with its cure.
    if (message.ends_with('.')) message.remove_suffix(1);
    const std::size_t stop = message.rfind(". ");
    throw InputError(who, message.substr(0, stop), message.substr(stop + 2));
  }
  const std::string named = formatted("{}: {}", who, message);
  if (failure.fault == Fault::watchdog) throw WatchdogReset(named);
  if (failure.fault == Fault::device) throw DeviceError(named);
  throw std::runtime_error(named);
}

}  // namespace fulgor
