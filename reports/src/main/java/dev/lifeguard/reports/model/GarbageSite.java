package dev.lifeguard.reports.model;

/**
 * A line of the game's that makes garbage.
 *
 * @param allocation what makes up most of it
 * @param share of the game's garbage, from 0 to 1
 * @param oneOff whether it was sampled at one moment only, in each run that sampled it
 */
public record GarbageSite(
    Site site, Allocation allocation, double share, long samples, boolean oneOff) {}
