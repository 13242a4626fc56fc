"""The methods that a user would try instead of the consensus. Each gives a cluster for each text.

They need scikit-learn, sib-clustering, onnxruntime, tokenizers 1 and huggingface_hub. As a script,
this is the embeddings recipe with no cache, to be timed: python rivals.py FOLDER K
"""

import hashlib
import os
import shelve
import sys
from functools import cache
from pathlib import Path

import numpy
from sklearn.cluster import KMeans

MODEL = "Xenova/all-MiniLM-L6-v2"  # the ONNX build of sentence-transformers/all-MiniLM-L6-v2


def stems(documents):
    """Texts made of our own stems, so that the rivals that count words count the same ones."""
    return [" ".join(f"{w} " * n for w, n in each.items()) for each in documents.corpus.counts]


def lsa(documents, k, seed):
    """scikit-learn's usual recipe: TF-IDF, 100 dimensions, and the best of ten K-Means."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    recipe = make_pipeline(
        TfidfVectorizer(max_df=0.5, min_df=2),
        TruncatedSVD(100, random_state=seed),
        Normalizer(),
        KMeans(k, n_init=10, random_state=seed),
    )
    return recipe.fit_predict(stems(documents)).tolist()


def sib(documents, k, seed):
    """The sequential information bottleneck, with its library's ten starts."""
    from sib import SIB
    from sklearn.feature_extraction.text import CountVectorizer

    counts = CountVectorizer(min_df=2).fit_transform(stems(documents))
    return SIB(k, random_state=seed, n_jobs=1).fit(counts).labels_.tolist()


@cache
def encoder():
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(max_length=256)  # as the model's own settings do
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    return tokenizer.compile(), model


def embed(text):
    """The mean of the tokens' vectors, at length 1."""
    tokenizer, model = encoder()
    ids = numpy.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": 0 * ids}
    vector = model.run(None, inputs)[0][0].mean(axis=0)
    return vector / numpy.linalg.norm(vector)


def embeddings(documents, k, seed):
    """The best of ten K-Means on embeddings, which are kept in the file named by EMBEDDINGS."""
    vectors = []
    with shelve.open(os.environ["EMBEDDINGS"]) as kept:
        for text in documents.texts:
            key = hashlib.sha256(text.encode()).hexdigest()
            if key not in kept:
                kept[key] = embed(text)
            vectors.append(kept[key])
    return KMeans(k, n_init=10, random_state=seed).fit_predict(numpy.array(vectors)).tolist()


if __name__ == "__main__":
    texts = [path.read_text("latin-1") for path in sorted(Path(sys.argv[1]).glob("*/*"))]
    vectors = numpy.array([embed(text) for text in texts])
    print(KMeans(int(sys.argv[2]), n_init=10, random_state=0).fit_predict(vectors).tolist())
