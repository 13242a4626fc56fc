// Four operations in JavaScript, as a candidate for the oracle:
//
//     idcifs oracle check -- node candidate.mjs

import { createInterface } from "node:readline";

const sum = (numbers) => numbers.reduce((total, x) => total + x, 0);
const wordsOf = (rows) => [...new Set(rows.flatMap(Object.keys))];
const table = (words, value) => Object.fromEntries(words.map((word) => [word, value(word)]));
const at = (row, word) => (Object.hasOwn(row, word) ? row[word] : 0); // "constructor" is a word

const operations = {
  words({ text, stop_words }) {
    const plain = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
    const words = (plain.match(/[A-Za-z]+/g) ?? []).map((word) => word.toLowerCase());
    return { words: words.filter((word) => !stop_words.includes(word)) };
  },

  mean_tfidf({ documents }) {
    const n = documents.length;
    const lengths = documents.map((counts) => sum(Object.values(counts)) || 1);
    const scores = table(wordsOf(documents), (word) => {
      const tf = documents.map((counts, i) => at(counts, word) / lengths[i]).filter(Boolean);
      return (sum(tf) * Math.log(n / tf.length)) / n;
    });
    return { scores, ranking: Object.keys(scores).sort((a, b) => scores[b] - scores[a]) };
  },

  // This one reports only its final assignments, which is the least that the protocol allows.
  kmeans({ vectors, centroids }) {
    const words = wordsOf([...vectors, ...centroids]);
    const distance = (x, y) => sum(words.map((word) => (at(x, word) - at(y, word)) ** 2));
    const mean = (rows) => table(words, (word) => sum(rows.map((x) => at(x, word))) / rows.length);
    let assignments = [];
    for (let iteration = 0; iteration < 100; iteration++) {
      const previous = assignments;
      assignments = vectors.map((x) => {
        const distances = centroids.map((centroid) => distance(x, centroid));
        return distances.indexOf(Math.min(...distances));
      });
      if (assignments.every((j, i) => j === previous[i])) break;
      centroids = centroids.map((centroid, j) => {
        const members = vectors.filter((_, i) => assignments[i] === j);
        return members.length ? mean(members) : centroid;
      });
    }
    return { assignments };
  },

  jaccard({ clusters, classes }) {
    const pairs = (labels) => {
      const sizes = new Map();
      for (const label of labels) sizes.set(label, (sizes.get(label) ?? 0) + 1);
      return sum([...sizes.values()].map((n) => (n * (n - 1)) / 2));
    };
    const both = pairs(clusters.map((cluster, i) => `${cluster} ${classes[i]}`));
    const either = pairs(clusters) + pairs(classes) - both;
    return { value: either ? both / either : 1 };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const hello = { version: 1, operations: Object.keys(operations) };
  console.log(JSON.stringify(request.op === "hello" ? hello : operations[request.op](request)));
}
