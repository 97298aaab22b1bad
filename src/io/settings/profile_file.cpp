#include "io/settings/profile_file.h"

#include <algorithm>

#include "core/maths/standard_floats.h"
#include "wend/io/cost_table_file.h"

namespace wend {

float detail::ToMultiplier(double number) {
    return std::isinf(number) ? HUGE_VALF : static_cast<float>(std::clamp(number, 1e-30, 1e30));
}

std::vector<detail::TagCost> detail::ReadTagCosts(const TomlValue& table) {
    std::vector<TagCost> costs;
    if (const TomlValue* prices = table.Find("cost")) {
        for (const TomlValue& price : prices->Entries()) {
            const double multiplier = price.AnyNumber();
            if (multiplier <= 0)
                price.Refuse("must cost more than 0, or inf to forbid it", ErrorCode::InvalidCost);
            costs.push_back({price.Key(), ToMultiplier(multiplier), price.Place()});
        }
    }
    if (const TomlValue* forbidden = table.Find("forbid")) {
        for (const TomlValue& name : forbidden->Items())
            costs.push_back({name.Text(), HUGE_VALF, name.Place()});
    }
    return costs;
}

detail::GivenSlopeCosts detail::ReadSlopeCosts(const TomlValue& table) {
    GivenSlopeCosts costs;
    if (const TomlValue* uphill = table.Find("uphill")) costs.uphill = uphill->NonNegative();
    if (const TomlValue* downhill = table.Find("downhill")) costs.downhill = downhill->NonNegative();
    return costs;
}

profiles::CostTable detail::ReadCostTable(const TomlValue& file) {
    file.AllowOnly({"cost", "forbid", "can_jump", "can_climb", "safe_areas", "uphill", "downhill"});
    profiles::CostTable table;
    for (const TagCost& cost : ReadTagCosts(file))
        Require(table.SetCost(cost.tag, cost.multiplier), cost.place);
    if (const TomlValue* canJump = file.Find("can_jump")) table.SetCanJump(canJump->Bool());
    if (const TomlValue* canClimb = file.Find("can_climb")) table.SetCanClimb(canClimb->Bool());
    if (const TomlValue* safeAreas = file.Find("safe_areas")) table.SetSafeAreasEnabled(safeAreas->Bool());
    Require(table.SetSlopeCosts(ReadSlopeCosts(file).Over({})));
    return table;
}

Result<profiles::CostTable> ReadCostTable(const std::string& path) {
    const detail::StandardFloats floats;
    return detail::Guarded<Result<profiles::CostTable>>(
        path, [&] { return detail::ReadCostTable(detail::TomlValue::Load(path)); });
}

}  // namespace wend
