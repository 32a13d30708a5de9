"""Changes to a loaded model that need no retraining."""

from msgspec import Struct

from zici.runtime.model import Model


class ValueList(Struct):
    values: list[str] = []
    replaces: bool = False
    complete: bool | None = None

    def then(self, later: "ValueList") -> "ValueList":
        values = later.values if later.replaces else [*self.values, *later.values]
        complete = self.complete if later.complete is None else later.complete
        return ValueList(list(dict.fromkeys(values)), self.replaces or later.replaces, complete)


class Adjustments(Struct):
    lists: dict[str, ValueList] = {}
    reject: bool | None = None
    threshold: float | None = None

    def apply(self, model: Model) -> Model:
        for slot, listed in self.lists.items():
            change = model.set_values if listed.replaces else model.add_values
            change(slot, listed.values, complete=listed.complete)
        if self.threshold is not None:
            model.threshold = self.threshold
        if self.reject is not None:  # Last, as setting the threshold turns it on.
            model.reject = self.reject
        return model
