/* The oracle's protocol, for dcifs.c: reading a request into arrays, and writing whole numbers.
 * It trusts the oracle to send valid JSON. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A sparse matrix. Row i is the entries from first[i] up to first[i + 1]. */
typedef struct { int *first, *column; double *value; } Rows;

typedef struct {
    char *op, *algorithm, **spelling; /* A word is a number, and spelling[word] is its text. */
    int n, words, k, m, *start;
    Rows counts;
} Request;

#define NEW(pointer, length) \
    do { if (!((pointer) = calloc((size_t)(length) + 1, sizeof *(pointer)))) abort(); } while (0)

static char *cursor;

static void free_rows(Rows rows) { free(rows.first), free(rows.column), free(rows.value); }
static void free_request(Request r) { free(r.spelling), free(r.start), free_rows(r.counts); }

/* Step over the next token if it is this character. Commas and colons count as blanks. */
static int take(char token) {
    while (*cursor == ' ' || *cursor == ',' || *cursor == ':') cursor++;
    return *cursor == token ? cursor++, 1 : 0;
}

/* A string, with its escapes left in, so that it can be written back as it came. */
static char *string(void) {
    take('"');
    char *text = cursor;
    while (*cursor != '"') cursor += *cursor == '\\' ? 2 : 1;
    *cursor++ = 0;
    return text;
}

static long number(void) { return take(':'), strtol(cursor, &cursor, 10); }

static size_t occurrences(const char *text, char wanted) {
    size_t n = 0;
    for (; (text = strchr(text, wanted)); text++) n++;
    return n;
}

static void read_documents(Request *r) {
    size_t most = occurrences(cursor, ':'), slots = 2 * most + 1;
    int *table, entries = 0; /* a hash table: each word's number plus 1, or 0 in a free slot */
    NEW(table, slots); NEW(r->spelling, most); NEW(r->counts.first, occurrences(cursor, '{'));
    NEW(r->counts.column, most); NEW(r->counts.value, most);
    for (take('['); take('{'); r->counts.first[++r->n] = entries)
        while (!take('}')) {
            char *word = string();
            size_t slot = 0;
            for (char *c = word; *c; c++) slot = (slot ^ (unsigned char)*c) * 1099511628211u;
            for (slot %= slots; table[slot] && strcmp(r->spelling[table[slot] - 1], word);)
                slot = (slot + 1) % slots;
            if (!table[slot]) r->spelling[r->words] = word, table[slot] = ++r->words;
            r->counts.column[entries] = table[slot] - 1;
            r->counts.value[entries++] = (double)number();
        }
    take(']');
    free(table);
}

static Request read_request(char *line) {
    Request r = {0};
    cursor = line;
    for (take('{'); !take('}');) {
        char *key = string();
        if (!strcmp(key, "op")) r.op = string();
        else if (!strcmp(key, "algorithm")) r.algorithm = string();
        else if (!strcmp(key, "documents")) read_documents(&r);
        else if (!strcmp(key, "start")) {
            NEW(r.start, occurrences(cursor, ',') + 1);
            for (take('['); !take(']');) r.start[r.k++] = (int)number();
        } else {
            long value = number(); /* m, or the version in the greeting */
            if (!strcmp(key, "m")) r.m = value < 1 << 30 ? (int)value : 1 << 30;
        }
    }
    return r;
}

static void write_number(int value) {
    if (value > 9) write_number(value / 10);
    putchar_unlocked('0' + value % 10);
}

static void write_assignments(const int *cluster, int n) {
    fputs("\"assignments\":[", stdout);
    for (int i = 0; i < n; i++) {
        if (i) putchar_unlocked(',');
        write_number(cluster[i]);
    }
    putchar(']');
}
