import type { SettingsReader } from '../config/settings.ts';
import type { LandingServices } from '../landing/services.ts';
import type { LeadRegistry } from '../leads/registry.ts';

export interface TeamServices extends LandingServices {
  reader: SettingsReader;
  leads: LeadRegistry;
}

export type Uses<Names extends keyof TeamServices> = Pick<TeamServices, Names>;
