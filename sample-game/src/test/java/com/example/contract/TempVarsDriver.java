package com.example.contract;

import com.jme3.util.TempVars;

/** jMonkeyEngine's scratch objects. */
public final class TempVarsDriver implements Driver<TempVars> {

  @Override
  public TempVars acquire() {
    return TempVars.get(); // @acquire
  }

  @Override
  public TempVars acquireToForget() {
    return TempVars.get(); // @forget
  }

  @Override
  public void release(TempVars item) {
    item.release(); // @first
  }

  @Override
  public void releaseAgain(TempVars item) {
    item.release(); // @again
  }
}
