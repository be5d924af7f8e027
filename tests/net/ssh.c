// The manual's recipes, through a real sshd that listens on loopback, and with a second account.
#include "io/paths.h"
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <pwd.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define SSHD "/usr/sbin/sshd"
#define RUN(...) program_output(program_run(NULL, (const char *const[]){__VA_ARGS__, NULL}))

static int free_port(void) {
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(bind(fd, (struct sockaddr *)&place, sizeof place) == 0 &&
              getsockname(fd, (struct sockaddr *)&place, &(socklen_t){sizeof place}) == 0);
    close(fd);
    return ntohs(place.sin_port);
}

// It ends with its terminal, and so with the test.
static Pty *start_sshd(const char *more_settings) {
    if (access(SSHD, X_OK) != 0) test_skip("there is no " SSHD);
    require_tool("ssh");
    if (geteuid() == 0) mkdir("/run/sshd", 0755);
    const char *home = getenv("HOME");
    const int port = free_port();
    Path text;
    RUN("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "host_key");
    RUN("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "bob@home", "-f", "friend");
    path_format(
        &text,
        "ListenAddress 127.0.0.1:%d\nHostKey %s/host_key\nAuthorizedKeysFile %s/authorized_keys\n"
        "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nUsePAM %s\n"
        "SetEnv HOME=%s SCREE_SOCKET_DIR=%s\n%s\n",
        port, home, home, geteuid() ? "no" : "yes", home, home, more_settings);
    put_file("sshd_config", text.text);
    path_format(
        &text,
        "HostName 127.0.0.1\nPort %d\nIdentityFile %s/friend\nIdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\n"
        "UserKnownHostsFile /dev/null\nStrictHostKeyChecking no\nLogLevel ERROR\n",
        port, home);
    put_file("ssh_config", text.text);
    // The shell passes a hang-up on as the signal that sshd ends at.
    Pty *sshd = SHELL_ON((PtySetup){0},
                         SSHD " -D -e -f \"$HOME/sshd_config\" & trap 'kill $!' HUP TERM; wait");
    pty_wait_text(sshd, "Server listening");
    return sshd;
}

static void stop_sshd(Pty *sshd) {
    kill(pty_pid(sshd), SIGTERM);
    pty_finish(sshd);
}

#define SSH(...)                                                                                   \
    pty_start((PtySetup){0},                                                                       \
              (const char *[]){"ssh", "-F", "ssh_config", "-t", "box", __VA_ARGS__, NULL})

static Pty *in_room(Pty *pty) {
    pty_wait_text(pty, "You are in room");
    return pty;
}

static void leave(Pty *pty) {
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_host_can_log_out_while_a_friend_on_the_same_account_plays_on) {
    Pty *sshd = start_sshd("");
    put_file("authorized_keys", file_text("friend.pub"));
    const char *program = "'" SCREE_PROGRAM "'";
    Pty *ann = in_room(SSH(program, "--host pit --name ann"));
    Pty *bob = in_room(SSH(program, "--join pit --name bob"));
    pty_type(bob, ":say hello\r");
    pty_wait_text(ann, "bob: hello");
    leave(ann);
    pty_wait_text(bob, "ann left");
    leave(bob);
    stop_sshd(sshd);
}

TEST(an_invited_key_wakes_the_room_as_a_guest_and_gets_nothing_else) {
    Pty *sshd = start_sshd("");
    put_file("authorized_keys", program_output(SCREE("--host", "pit", "--invite", "friend.pub")));
    Pty *bob = in_room(SSH("touch gained"));
    pty_type(bob, ":save ./gained\r");
    pty_wait_text(bob, "off in a restricted game");
    pty_type(bob, "r");
    pty_wait_text(bob, "only the room's owner");
    Pty *ann = in_room(PLAY("--host", "pit", "--name", "ann"));
    pty_type(ann, ":who\r");
    pty_wait_text(ann, "2 here: bob, ann (you, owner)");
    leave(bob);
    leave(ann);
    ck_assert_int_ne(access("gained", F_OK), 0);
    stop_sshd(sshd);
}

TEST(a_public_server_has_no_owner) {
    Pty *sshd = start_sshd("ForceCommand '" SCREE_PROGRAM "' --restricted --host lobby");
    put_file("authorized_keys", file_text("friend.pub"));
    Pty *first = in_room(SSH(NULL));
    pty_type(first, "r");
    pty_wait_text(first, "reset; u brings");
    Pty *second = in_room(SSH(NULL));
    pty_type(first, "r");
    pty_wait_text(first, "only when you are alone");
    leave(first);
    leave(second);
    stop_sshd(sshd);
}

static Pty *play_as_nobody(void) {
    Path command;
    const struct passwd *nobody = getpwnam("nobody");
    path_format(
        &command,
        "cd other && exec setpriv --reuid=%d --regid=%d --clear-groups env HOME=\"$PWD\" ../scree --join root/pit",
        (int)nobody->pw_uid, (int)nobody->pw_gid);
    return SHELL_ON((PtySetup){0}, command.text);
}

static void assert_not_admitted(void) {
    Pty *bob = play_as_nobody();
    ck_assert_int_eq(pty_wait_exit(bob), 1);
    assert_contains(pty_screen(bob), "does not admit your account");
    pty_finish(bob);
}

TEST(another_account_gets_in_only_by_allow_and_saves_on_its_own_side) {
    if (geteuid() != 0) test_skip("only root can play as a second account");
    require_tool("setpriv");
    RUN("sh", "-c",
        "cp \"$0\" scree && mkdir other && chown nobody other && chmod a+x . .. && chmod a+rx scree",
        SCREE_PROGRAM);
    Pty *ann = in_room(PLAY("--host", "pit"));
    assert_not_admitted();
    // The socket is now open to all, so it is the peer's credentials that decide.
    leave(in_room(PLAY("--host", "pit", "--allow", "daemon")));
    assert_not_admitted();
    leave(in_room(PLAY("--host", "pit", "--allow", "nobody")));
    Pty *bob = in_room(play_as_nobody());
    pty_type(bob, "t :save ./copy.scree\r");
    pty_wait_text(bob, "saved ./copy.scree");
    struct stat status;
    ck_assert(stat("other/copy.scree", &status) == 0 &&
              status.st_uid == getpwnam("nobody")->pw_uid);
    pty_wait_text(ann, "nobody joined");
    leave(bob);
    leave(ann);
}
