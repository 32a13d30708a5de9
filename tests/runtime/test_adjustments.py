import pickle

from zici.runtime.adjustments import Adjustments, ValueList
from zici.runtime.portable import PortableModel


def test_no_reject_outlasts_a_threshold(home):
    Adjustments(reject=False, threshold=0.9).apply(home)
    assert (home.reject, home.threshold) == (False, 0.9)


def test_later_lists_add_to_or_replace_earlier_ones():
    first = ValueList(["灯"], replaces=True, complete=True)
    assert first.then(ValueList(["灯", "门"])) == ValueList(["灯", "门"], True, True)
    assert first.then(ValueList(["门"], True, False)) == ValueList(["门"], True, False)


def test_a_model_is_sent_as_it_was_and_loaded_once(home):
    Adjustments({"device": ValueList(["烤箱"])}, threshold=0.25).apply(home)
    sent, expected = pickle.dumps(PortableModel(home)), home.parse("打开烤箱")
    home.threshold = 1
    received = pickle.loads(sent).load()
    assert received is pickle.loads(sent).load()
    assert (received.threshold, received.parse("打开烤箱")) == (0.25, expected)
