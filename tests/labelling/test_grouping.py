import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering

from zici import Utterance
from zici.labelling.grouping import average_linkage, find_groups
from zici.labelling.logs import Logged
from zici.labelling.meanings import meanings, normalised
from zici.nn.fast.frozen import FrozenBackbone
from zici.pretrained.backbone import load_backbone

CHINESE = {
    "天气": "明天天气怎么样|北京今天的天气|查一下上海天气|周末天气好不好|后天天气预报",
    "退款": "我要申请退款|退款多久到账|订单怎么退款|帮我办理退款|退款还没收到",
}
ENGLISH = {
    "weather": "weather today|weather in rome|show me the weather|weather forecast please",
    "refund": "i want a refund|refund my order|my refund never came|how long does a refund take",
}


def test_meanings_are_the_backbones():
    texts = ["打开台灯", "關掉空調", "灯", "play 周杰伦 at 7", "🙂", "\u200b"]
    expected = FrozenBackbone(load_backbone()).analyse(list(map(Utterance, texts))).meanings
    assert meanings(texts) == pytest.approx(expected.numpy(), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_average_linkage_agrees_with_scikit_learn(seed):
    vectors = normalised(np.random.default_rng(seed).normal(size=(60, 6)).astype(np.float32))
    vectors[:4] = vectors[0]
    theirs = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=0.7
    ).fit_predict(vectors)
    expected = {frozenset(np.flatnonzero(theirs == n).tolist()) for n in set(theirs)}
    assert set(map(frozenset, average_linkage(vectors, 0.3))) == expected


@pytest.mark.parametrize("topics", [CHINESE, ENGLISH, {"退款": CHINESE["退款"]}])
def test_each_topic_is_a_group_named_by_its_word(topics):
    topics = {word: set(texts.split("|")) for word, texts in topics.items()}
    groups = find_groups([Logged(text, 1) for texts in topics.values() for text in sorted(texts)])
    assert {g.keywords[0]: {one.text for one in g.members} for g in groups} == topics
