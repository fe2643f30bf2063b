package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds an account by the id that entries hold. An id outlives its account, and finds nothing. */
final class Accounts {
  static final int LIMIT = 1 << 19;
  private static final int MAX_ID = 1 << 30;

  private static volatile @Nullable Account[] byId = new Account[64];
  private static int size;
  private static int lastId;

  private Accounts() {}

  static @Nullable Account find(int id) {
    @Nullable Account[] accounts = byId;
    Account account = accounts[id & (accounts.length - 1)];
    return account != null && account.id == id ? account : null;
  }

  static synchronized @Nullable Account open(WatchedPool pool, Kind kind) {
    if (size == LIMIT) {
      Ledger.observer.tooManyPools(LIMIT);
      return null;
    }
    if (2 * (size + 1) > byId.length) {
      @Nullable Account[] grown = new Account[2 * byId.length];
      for (Account account : all()) {
        grown[account.id & (grown.length - 1)] = account;
      }
      byId = grown;
    }
    @Nullable Account[] accounts = byId;
    do {
      lastId = lastId % MAX_ID + 1;
    } while (accounts[lastId & (accounts.length - 1)] != null);
    Account account = new Account(lastId, pool, kind);
    accounts[lastId & (accounts.length - 1)] = account;
    size++;
    return account;
  }

  static synchronized void close(Account account) {
    if (find(account.id) == account) {
      @Nullable Account[] accounts = byId;
      accounts[account.id & (accounts.length - 1)] = null;
      size--;
    }
  }

  static synchronized List<Account> all() {
    List<Account> all = new ArrayList<>(size);
    for (Account account : byId) {
      if (account != null) {
        all.add(account);
      }
    }
    return all;
  }

  static synchronized void clear() {
    byId = new Account[64];
    size = 0;
  }
}
