/* DCIFS over K-Means (Algorithms 1 and 3), as a candidate for the oracle.
 *
 *     cc -O3 -o dcifs dcifs.c -lm
 *
 * The page "Making it fast" builds it in four stages. Add -DSTAGE=1, 2 or 3 for an earlier one. */
#include "protocol.h"
#include <math.h>

#ifndef STAGE
#define STAGE 4
#endif
#define MAX_ITERATIONS 100
#define MAX_ROUNDS 30
#define TIE 1e-12
#define EACH_ENTRY(e, rows, i) for (int e = (rows).first[i]; e < (rows).first[(i) + 1]; e++)

/* Where word w of cluster j is. From stage 3, a word's K values lie side by side. */
#define AT(w, j) (STAGE >= 3 ? (size_t)(w) * k + (j) : (size_t)(j) * m + (w))

typedef struct { double score; const char *spelling; int word; } Scored;

static int better_first(const void *left, const void *right) {
    const Scored *a = left, *b = right;
    return a->score == b->score ? strcmp(a->spelling, b->spelling) : a->score < b->score ? 1 : -1;
}

/* Eq. 5, averaged over the clusters. The products pass 64 bits, so they are taken in doubles. */
static void chi_square(const Request *r, const int *df, const int *cluster, double *score) {
    int k = r->k, *present, *size;
    NEW(present, (size_t)r->words * k); NEW(size, k);
    for (int i = 0; i < r->n; i++) {
        size[cluster[i]]++;
        EACH_ENTRY(e, r->counts, i) present[(size_t)r->counts.column[e] * k + cluster[i]]++;
    }
    for (int w = 0; w < r->words; w++) {
        score[w] = 0;
        for (int j = 0; j < k; j++) {
            double a = present[(size_t)w * k + j], b = df[w] - a, c = size[j] - a;
            double d = r->n - a - b - c, margins = (a + b) * (c + d) * (a + c) * (b + d);
            if (margins) score[w] += r->n * (a * d - b * c) * (a * d - b * c) / margins / k;
        }
    }
    free(present), free(size);
}

/* The documents as unit vectors on the m best words, which become columns 0 to m - 1. */
static Rows select_features(const Request *r, const double *tfidf, const double *score, int m) {
    Scored *ranking; int *column, entries = 0, cut = 0; Rows x;
    NEW(ranking, r->words); NEW(column, r->words); /* each word's column plus 1, or 0 */
    NEW(x.first, r->n); NEW(x.column, r->counts.first[r->n]); NEW(x.value, r->counts.first[r->n]);
    for (int w = 0, held = 0; w < r->words; w++) {
        Scored word = {score[w], r->spelling[w], w};
        if (STAGE < 4 || !cut || better_first(&word, &ranking[m - 1]) < 0) ranking[held++] = word;
        /* From stage 4, whenever 2m words are held, only the better half is kept. */
        if (w == r->words - 1 || (STAGE >= 4 && held == 2 * m))
            qsort(ranking, held, sizeof *ranking, better_first), held = m, cut = 1;
    }
    fputs("\"features\":{", stdout);
    for (int place = 0; place < m; place++) {
        column[ranking[place].word] = place + 1;
        printf("%s\"%s\":1", place ? "," : "", ranking[place].spelling);
    }
    fputs("},", stdout);
    for (int i = 0; i < r->n; i++) {
        double squared = 0;
        EACH_ENTRY(e, r->counts, i) if (column[r->counts.column[e]] && tfidf[e]) {
            x.column[entries] = column[r->counts.column[e]] - 1;
            x.value[entries++] = tfidf[e];
            squared += tfidf[e] * tfidf[e];
        }
        x.first[i + 1] = entries;
        EACH_ENTRY(e, x, i) x.value[e] /= sqrt(squared);
    }
    free(ranking), free(column);
    return x;
}

/* Add document i to cluster j's total. */
static void add(Rows x, int i, int j, double *total, int *size, int k, int m) {
    size[j]++;
    EACH_ENTRY(e, x, i) total[AT(x.column[e], j)] += x.value[e];
}

/* Alg. 1, lines 4 and 5. `squared` has each centroid's squared length. */
static int nearest(Rows x, int i, const double *mu, const double *squared, int k, int m) {
    double distance[k], least = INFINITY;
#if STAGE == 1
    (void)squared;
    double dense[m + 1];
    memset(dense, 0, sizeof dense);
    EACH_ENTRY(e, x, i) dense[x.column[e]] = x.value[e];
    for (int j = 0; j < k; j++) {
        distance[j] = 0;
        for (int w = 0; w < m; w++) distance[j] += pow(dense[w] - mu[AT(w, j)], 2);
    }
#else
    /* |x - mu|^2 = |x|^2 - 2 x.mu + |mu|^2, and |x|^2 is the same for every cluster. */
    memcpy(distance, squared, sizeof distance);
    EACH_ENTRY(e, x, i)
        for (int j = 0; j < k; j++) distance[j] -= 2 * x.value[e] * mu[AT(x.column[e], j)];
#endif
    int j;
    for (j = 0; j < k; j++) least = distance[j] < least ? distance[j] : least;
    for (j = 0; distance[j] > least + TIE;) j++;
    return j;
}

/* Algorithm 1. It begins at the means of the clusters in `cluster`, or at the `start` documents. */
static void kmeans(Rows x, int n, int k, int m, const int *start, int *cluster) {
    double *mu, *total, *squared; int *size;
    NEW(mu, (size_t)k * m); NEW(total, (size_t)k * m); NEW(squared, k); NEW(size, k);
    if (start) for (int j = 0; j < k; j++) add(x, start[j], j, total, size, k, m);
    else for (int i = 0; i < n; i++) add(x, i, cluster[i], total, size, k, m);
    fputs("\"steps\":[", stdout);
    for (int iteration = 0, moved = 1; moved && iteration < MAX_ITERATIONS; iteration++) {
        for (int j = 0; j < k; j++) if (size[j]) { /* An empty cluster keeps its centroid. */
            squared[j] = 0;
            for (int w = 0; w < m; w++) {
                mu[AT(w, j)] = total[AT(w, j)] / size[j];
                squared[j] += mu[AT(w, j)] * mu[AT(w, j)];
            }
        }
        memset(total, 0, sizeof *total * k * m), memset(size, 0, sizeof *size * k);
        moved = iteration == 0; /* The first iteration has none before it to repeat. */
        for (int i = 0; i < n; i++) {
            int j = nearest(x, i, mu, squared, k, m);
            moved |= j != cluster[i], cluster[i] = j;
            add(x, i, j, total, size, k, m);
        }
        fputs(iteration ? ",{" : "{", stdout), write_assignments(cluster, n), putchar('}');
    }
    fputs("],", stdout), write_assignments(cluster, n);
    free(mu), free(total), free(squared), free(size);
}

/* Algorithm 3. It stops at a round that repeats any earlier one. */
static void dcifs(const Request *r) {
    int n = r->n, m = r->m < r->words ? r->m : r->words, *df, *cluster, *history, repeats = 0;
    double *tfidf, *score;
    NEW(df, r->words); NEW(score, r->words); NEW(tfidf, r->counts.first[n]);
    NEW(cluster, n); NEW(history, (size_t)n * (MAX_ROUNDS + 1));
    for (int e = 0; e < r->counts.first[n]; e++) df[r->counts.column[e]]++;
    for (int i = 0; i < n; i++) {
        double length = 0;
        EACH_ENTRY(e, r->counts, i) length += r->counts.value[e];
        EACH_ENTRY(e, r->counts, i) {
            tfidf[e] = r->counts.value[e] / length * log((double)n / df[r->counts.column[e]]);
            score[r->counts.column[e]] += tfidf[e] / n; /* mean-TFIDF, for round 0 */
        }
    }
    fputs("{\"rounds\":[", stdout);
    for (int t = 0; t <= MAX_ROUNDS && !repeats; t++) {
        fputs(t ? ",{" : "{", stdout);
        if (t) chi_square(r, df, cluster, score);
        Rows x = select_features(r, tfidf, score, m);         /* line 4 */
        kmeans(x, n, r->k, m, t ? NULL : r->start, cluster);  /* lines 5-7 */
        free_rows(x), putchar('}');
        for (int earlier = 0; earlier < t; earlier++)         /* line 8 */
            repeats |= !memcmp(cluster, history + (size_t)earlier * n, sizeof *cluster * n);
        memcpy(history + (size_t)t * n, cluster, sizeof *cluster * n);
    }
    fputs("],", stdout), write_assignments(cluster, n), puts("}");
    free(df), free(score), free(tfidf), free(cluster), free(history);
}

int main(void) {
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0; fflush(stdout)) {
        Request r = read_request(line);
        if (!strcmp(r.op, "hello")) puts("{\"version\":1,\"operations\":[\"dcifs\"]}");
        else if (!strcmp(r.algorithm, "kmeans")) dcifs(&r);
        else puts("{\"skip\":\"only K-Means is written\"}");
        free_request(r);
    }
    free(line);
}
