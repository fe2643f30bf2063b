package com.example.contract;

/** One library's calls. Each is on a marked line, so that a finding can be held against it. */
public interface Driver<T> {
  T acquire() throws Exception;

  T acquireToForget() throws Exception;

  void release(T item) throws Exception;

  void releaseAgain(T item) throws Exception;
}
