#define _GNU_SOURCE
#include "child.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

struct Child {
    char *const *arguments;
    char *const *environment;
    const int *streams;
    struct rlimit memory;
    volatile int failure;
    sem_t started;
    sem_t stopped;
};

static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR) {}
}

// Linux kills the child when the thread that started it ends, so each child has a thread of its own.
static void *keep(void *argument) {
    Child *child = argument;
    pid_t parent = getpid();
    pid_t process = vfork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        setrlimit(RLIMIT_DATA, &child->memory);
        for (int stream = 0; stream < 3; stream++) dup2(child->streams[stream], stream);
        closefrom(3);
        if (getppid() == parent) execve(child->arguments[0], child->arguments, child->environment);
        child->failure = errno;
        _exit(127);
    }
    if (process < 0) child->failure = errno;
    sem_post(&child->started);
    await(&child->stopped);
    if (process > 0) {
        kill(process, SIGKILL);
        while (waitpid(process, NULL, 0) < 0 && errno == EINTR) {}
    }
    free(child);
    return NULL;
}

Child *child_start(char *const arguments[], char *const environment[], const int streams[3],
                   uint64_t memoryLimit) {
    Child *child = malloc(sizeof *child);
    if (!child) return NULL;
    *child = (Child){arguments, environment, streams, {memoryLimit, memoryLimit}};
    sem_init(&child->started, 0, 0);
    sem_init(&child->stopped, 0, 0);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, keep, child);
    if (failure) {
        free(child);
    } else {
        pthread_detach(thread);
        await(&child->started);
        failure = child->failure;
        if (!failure) return child;
        child_stop(child);
    }
    errno = failure;
    return NULL;
}

void child_stop(Child *child) { sem_post(&child->stopped); }
