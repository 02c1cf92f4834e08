#include "base/file.h"

#include "base/system.h"

#include <errno.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

static FILE *open_privately(const char *path, const char *mode) {
    return _wfopen(system_widen(path).text, system_widen(path_format("%sbN", mode).text).text);
}

bool file_is_same(FILE *one, FILE *other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return GetFileType(handle_of(other)) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(handle_of(one), &a) &&
           GetFileInformationByHandle(handle_of(other), &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool rename_over(const char *from, const char *to) {
    return MoveFileExW(system_widen(from).text, system_widen(to).text, MOVEFILE_REPLACE_EXISTING);
}

// Windows keeps others from reading what is locked, so the lock is on a byte far past the end.
bool file_try_lock(FILE *file) {
    return LockFile(handle_of(file), 0, 1 << 30, 1, 0);
}

static bool map_open_file(FILE *file, Bytes *bytes) {
    LARGE_INTEGER size;
    if (!GetFileSizeEx(handle_of(file), &size)) return false;
    if (!size.QuadPart) return true;
    const HANDLE mapping = CreateFileMappingW(handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
    const void *start = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (start) *bytes = (Bytes){start, (size_t)size.QuadPart};
    if (mapping) CloseHandle(mapping);
    return start != NULL;
}

static void unmap(Bytes bytes) {
    UnmapViewOfFile(bytes.start);
}

#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

static FILE *open_privately(const char *path, const char *mode) {
    return fopen(path, path_format("%se", mode).text);
}

bool file_is_same(FILE *one, FILE *other) {
    struct stat a, b;
    return fstat(fileno(one), &a) == 0 && fstat(fileno(other), &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool file_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

static bool rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_try_lock(FILE *file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
}

static bool map_open_file(FILE *file, Bytes *bytes) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return false;
    if (!status.st_size) return true;
    const void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, fileno(file), 0);
    if (start != MAP_FAILED) *bytes = (Bytes){start, (size_t)status.st_size};
    return start != MAP_FAILED;
}

static void unmap(Bytes bytes) {
    const union {
        const void *readable;
        void *plain;
    } start = {bytes.start};
    munmap(start.plain, bytes.size);
}
#endif

FILE *file_open(const char *path, const char *mode, Error *error) {
    errno = EISDIR;
    FILE *file = path_kind(path) == FOLDER ? NULL : open_privately(path, mode);
    if (!file) system_fail_errno(error, path);
    return file;
}

bool file_append(FILE *file, const Buffer *bytes, const char *path, Error *error) {
    if (bytes->failed) return FAIL(error, "%s: out of memory", path);
    return (fwrite(buffer_string(bytes), 1, bytes->length, file) == bytes->length &&
            fflush(file) == 0) ||
           system_fail_errno(error, path);
}

bool file_cut(FILE *file, uint64_t size, const char *path, Error *error) {
    return (ftruncate(fileno(file), (off_t)size) == 0 && fseek(file, 0, SEEK_END) == 0) ||
           system_fail_errno(error, path);
}

bool file_replace(const char *path, const Buffer *content, Error *error) {
    if (path_kind(path) > PLAIN_FILE) return FAIL(error, "%s: not a plain file", path);
    const Path temporary = path_format("%s.%ld.tmp", path, (long)getpid());
    FILE *file = open_privately(temporary.text, "w");
    if (!file) return system_fail_errno(error, path);
    bool written = file_append(file, content, path, error) &&
                   (file_sync(file) || system_fail_errno(error, path));
    if (fclose(file) != 0 && written) written = system_fail_errno(error, path);
    if (written && (rename_over(temporary.text, path) || system_fail(error, path))) return true;
    path_remove(temporary.text);
    return false;
}

bool file_map(const char *path, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    if (path_kind(path) == SPECIAL_FILE) return FAIL(error, "%s: not a plain file", path);
    FILE *file = file_open(path, "r", error);
    if (!file) return false;
    const bool mapped = map_open_file(file, bytes) || system_fail(error, path);
    fclose(file);
    return mapped;
}

void file_unmap(Bytes *bytes) {
    if (bytes->size) unmap(*bytes);
    *bytes = (Bytes){0};
}
