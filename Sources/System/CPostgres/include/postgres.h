// libpq, loaded when it is first needed. It brings TLS, Kerberos and LDAP, which would slow every start.
#if __has_include(<postgresql/libpq-fe.h>)
#include <postgresql/libpq-fe.h>
#else
#include <libpq-fe.h>
#endif

#define LIBPQ_FUNCTIONS(X) \
    X(PQconnectdbParams) X(PQconnectionNeedsPassword) X(PQconnectionUsedPassword) X(PQstatus) X(PQfinish) \
    X(PQerrorMessage) X(PQsetNoticeProcessor) X(PQsetnonblocking) X(PQsocket) X(PQflush) X(PQconsumeInput) \
    X(PQisBusy) X(PQsendQuery) X(PQsendQueryParams) X(PQsetSingleRowMode) X(PQgetResult) X(PQgetCancel) \
    X(PQcancel) X(PQfreeCancel) X(PQresultStatus) X(PQresultErrorField) X(PQclear) X(PQntuples) X(PQnfields) \
    X(PQfname) X(PQftype) X(PQgetvalue) X(PQgetlength) X(PQgetisnull)

typedef struct {
#define LIBPQ_MEMBER(name) __typeof__(name) *name;
    LIBPQ_FUNCTIONS(LIBPQ_MEMBER)
} Libpq;

/// Every member is NULL if the library is not installed.
Libpq load_libpq(void);
