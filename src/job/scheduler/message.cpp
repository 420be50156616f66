#include "job/scheduler/message.hpp"

#include "core/format.hpp"
#include "device/device.hpp"
#include "job/scheduler/packing.hpp"

namespace fulgor {

Message failure_message() {
  const auto message = [](Fault fault, std::string body) {
    return Message{{.topic = Topic::failed, .fault = fault}, std::move(body)};
  };
  try {
    throw;
  } catch (const InputError& error) {
    std::string parts;
    for (const std::string& part : {error.place(), error.problem(), error.cure()}) pack_list(parts, part);
    return message(Fault::input, parts);
  } catch (const WatchdogReset& error) {
    return message(Fault::watchdog, error.what());
  } catch (const DeviceError& error) {
    return message(Fault::device, error.what());
  } catch (const std::bad_alloc&) {
    return message(Fault::device, "The machine is out of memory.");
  } catch (const std::exception& error) {
    return message(Fault::other, error.what());
  }
}

void throw_failure(const Message& failure, const std::string& who) {
  if (failure.fault == Fault::input) {
    Unpacker parts(failure.body);
    const std::array text{parts.list<std::string>(), parts.list<std::string>(), parts.list<std::string>()};
    throw InputError(text[0], text[1], text[2]).within(who);
  }
  const std::string named = formatted("{}: {}", who, failure.body);
  if (failure.fault == Fault::watchdog) throw WatchdogReset(named);
  if (failure.fault == Fault::device) throw DeviceError(named);
  throw std::runtime_error(named);
}

}  // namespace fulgor
